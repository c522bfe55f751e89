package main

import "github.com/spf13/cobra"

func minimizeCommand() *cobra.Command { return &cobra.Command{Use: "minimize"} }
