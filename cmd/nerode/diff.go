package main

import "github.com/spf13/cobra"

func diffCommand() *cobra.Command { return &cobra.Command{Use: "diff"} }
