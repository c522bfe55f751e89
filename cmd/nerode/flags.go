package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/nerode/nerode/automata"
	"github.com/nerode/nerode/automata/field"
)

// chosenSeeds keeps a chosen seed to nine digits, which are easy to type again.
const chosenSeeds = 1e9

// seedFlag adds --seed to cmd. The function that it returns gives the flag's
// value, or else chooses a seed and says so on standard error, once.
func seedFlag(cmd *cobra.Command) func() uint64 {
	seed := cmd.Flags().Uint64("seed", 0, "seed of all random choices (default: chosen and printed)")
	return sync.OnceValue(func() uint64 {
		if !cmd.Flags().Changed("seed") {
			*seed = rand.Uint64N(chosenSeeds)
			cmd.PrintErrln("seed", *seed)
		}
		return *seed
	})
}

// fieldValue is a flag that names a field: an exact one, or R.
type fieldValue struct {
	field.Field // means nothing if isReal
	isReal      bool
}

func (f *fieldValue) Set(name string) (err error) {
	*f = fieldValue{isReal: strings.EqualFold(strings.TrimSpace(name), automata.RealField)}
	if f.isReal {
		return nil
	}
	f.Field, err = field.Parse(name)
	if err != nil {
		return fmt.Errorf("%w; floating-point weights have the field R", err)
	}
	return nil
}

func (f fieldValue) String() string {
	if f.isReal {
		return automata.RealField
	}
	return f.Field.String()
}

func (*fieldValue) Type() string { return "field" }

// onlyWith refuses flags that would otherwise be ignored.
func onlyWith(cmd *cobra.Command, applies bool, where string, flags ...string) error {
	for _, name := range flags {
		if !applies && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s applies only %s", name, where)
		}
	}
	return nil
}

// refuseBlank refuses a flag that is given but empty, as from a shell variable that is not
// set. To go on as if it were absent would check something else, and pass.
func refuseBlank(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if flag == nil || !flag.Changed {
			continue
		}
		value := strings.TrimSpace(flag.Value.String())
		if value == "" || value == "[]" {
			return errors.New("--" + name + " is empty")
		}
	}
	return nil
}
