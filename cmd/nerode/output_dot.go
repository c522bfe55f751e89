package main

import (
	"github.com/spf13/cobra"

	"github.com/nerode/nerode/formats"
)

// dotFlags adds the flags that say how to draw.
func dotFlags(cmd *cobra.Command, o *formats.DOTOptions) {
	cmd.Flags().BoolVar(&o.Tidy, "tidy", false, "in DOT and pictures: hide sinks, shade closed components and merge parallel edges")
}
