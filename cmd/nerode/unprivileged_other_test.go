//go:build !unix

package main

// unprivileged is plain nerode where there is no root.
func unprivileged() { main() }
