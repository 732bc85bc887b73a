package main

import (
	"github.com/spf13/cobra"

	"github.com/blitless/blitless/internal/viewer"
)

func viewCommand() *cobra.Command {
	var flags frameFlags
	cmd := &cobra.Command{
		Use:   "view [FRAME]",
		Short: "Show a frame in a window, and reload it as its files change",
		Long: "Show a frame, or else the demo, in a window. It is loaded again whenever one of its files changes;\n" +
			"if that fails, the last good frame stays, with the error over it.\n\n" + viewer.Help + "\nEscape quits",
		Args: takes(0, 1, "at most one FRAME"),
		RunE: func(cmd *cobra.Command, args []string) error { return runView(cmd, &flags, args) },
	}
	flags.register(cmd)
	return cmd
}
