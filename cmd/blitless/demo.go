package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/demo"
	"github.com/blitless/blitless/internal/plaintext"
	"github.com/blitless/blitless/report"
)

func demoCommand() *cobra.Command {
	var size sizeFlag
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Draw the built-in scene, and show its plan beside the literal one",
		Args:  takes(0, 0, "no arguments"),
	}
	size.register(cmd)
	path := cmd.Flags().StringP("output", "o", "demo.png", "the `FILE` to write")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return runDemo(cmd, *path, blitless.Output{Target: gpu.TargetDesc{Size: cmp.Or(size.Point, demo.Size)}})
	}
	return cmd
}

func runDemo(cmd *cobra.Command, path string, out blitless.Output) error {
	if err := checkPicturePath(path, out); err != nil {
		return err
	}
	dev, err := openDevice()
	if err != nil {
		return err
	}
	defer dev.Close()
	d, err := demo.New()
	if err != nil {
		return err
	}
	defer d.Close()
	d.Resize(out.Target.Desc().Size)

	c, err := newCanvas(dev, out)
	if err != nil {
		return err
	}
	defer c.close()
	if err := c.Render(&d.Frame, c.out); err != nil {
		return err
	}
	picture, err := c.Read(c.out)
	if err != nil {
		return err
	}
	plans, err := report.Explain("Demo", &d.Frame, out, dev.Caps())
	if err == nil {
		err = savePicture(cmd.Context(), path, picture)
	}
	if err == nil {
		err = plans.WriteSummary(cmd.OutOrStdout())
	}
	if err == nil {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "\nWrote %s\n", plaintext.Terminal(path))
	}
	return err
}
