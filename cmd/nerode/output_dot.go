package main

import (
	"github.com/spf13/cobra"

	"github.com/nerode/nerode/formats"
)

// dotFlags adds the flags that say how to draw, and sends the writer's notes to standard error.
func dotFlags(cmd *cobra.Command, o *formats.DOTOptions) {
	flags := cmd.Flags()
	flags.BoolVar(&o.Tidy, "tidy", false,
		"in DOT and pictures: hide sinks, shade closed components and merge parallel edges")
	flags.TextVar(&o.Dialect, "dialect", formats.Dialect(""),
		"the `tool` whose DOT to write where no label suits both: aalpy or learnlib (default: aalpy)")
	o.Note = func(note string) { cmd.PrintErrf("nerode: %s\n", note) }
}
