// Package enum names the values of small enumerations in files and commands.
package enum

import (
	"fmt"
	"slices"
	"strings"
)

// Name returns the name of a value, or its number if it has none.
func Name[E ~uint8](value E, names []string) string {
	if int(value) >= len(names) {
		return fmt.Sprint(uint8(value))
	}
	return names[value]
}

// Set finds a value by its name, in either letter case.
func Set[E ~uint8](value *E, name []byte, what string, names []string) error {
	i := slices.Index(names, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("unknown %s %q: want one of %s", what, name, strings.Join(names, ", "))
	}
	*value = E(i)
	return nil
}
