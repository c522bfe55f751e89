//go:build unix

package main

import (
	"errors"
	"log"
	"os"
	"syscall"
)

// unprivileged is nerode for a user whom permissions bind, which they do not root.
func unprivileged() {
	const nobody = 65534
	if os.Geteuid() == 0 {
		if err := errors.Join(syscall.Setgroups(nil), syscall.Setgid(nobody), syscall.Setuid(nobody)); err != nil {
			log.Fatal(err)
		}
	}
	main()
}
