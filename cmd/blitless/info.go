package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/blitless/blitless/framefile"
	"github.com/blitless/blitless/internal/plaintext"
	"github.com/blitless/blitless/internal/prose"
)

type deviceInfo struct {
	Device           string `json:"device"`
	API              string `json:"api"`
	Software         bool   `json:"software"`
	MaxTextureSize   int    `json:"maxTextureSize"`
	MaxSamples       int    `json:"maxSamples"`
	MaxAnisotropy    int    `json:"maxAnisotropy"`
	FloatTargets     bool   `json:"floatTargets"`
	SRGBWriteControl bool   `json:"srgbWriteControl"`
	Timers           bool   `json:"timers"`
}

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "info", Short: "Show the device, and what it can do", Args: takes(0, 0, "no arguments")}
	format := choice(cmd, "format", "the report's form", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dev, err := openDevice()
		if err != nil {
			return err
		}
		defer dev.Close()
		c := dev.Caps()
		info := deviceInfo{c.Name, c.API, c.Software, c.MaxTextureSize, c.MaxSamples, c.MaxAnisotropy, c.FloatTargets, c.SRGBWriteControl, c.Timers}
		if format.String() == "json" {
			return prose.WriteJSON(cmd.OutOrStdout(), info)
		}
		return info.writeText(cmd.OutOrStdout())
	}
	return cmd
}

func (d deviceInfo) writeText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Device\t%s\nAPI\t%s\n", plaintext.Terminal(d.Device), plaintext.Terminal(d.API))
	fmt.Fprintf(table, "Largest texture\t%d pixels a side\nMSAA\tup to %d samples\nAnisotropy\tup to %d\n", d.MaxTextureSize, d.MaxSamples, d.MaxAnisotropy)
	for _, feature := range []struct {
		name    string
		has     bool
		yes, no string
	}{
		{"Hardware", !d.Software, "a GPU does the drawing", "the CPU does the drawing, so times say little about a GPU"},
		{"Float targets", d.FloatTargets, "scenes can go above white", "scenes are limited to 8 bits"},
		{"sRGB write control", d.SRGBWriteControl, "gamma UI can blend straight onto an sRGB target", "gamma UI on an sRGB target takes the layer route"},
		{"GPU timers", d.Timers, "each pass can be timed", "only whole frames can be timed"},
	} {
		if feature.has {
			fmt.Fprintf(table, "%s\tyes: %s\n", feature.name, feature.yes)
		} else {
			fmt.Fprintf(table, "%s\tno: %s\n", feature.name, feature.no)
		}
	}
	return table.Flush()
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of frame files, for an editor",
		Example: "  blitless schema > frame.schema.json",
		Args:    takes(0, 0, "no arguments"),
		RunE:    func(cmd *cobra.Command, _ []string) error { return framefile.WriteSchema(cmd.OutOrStdout()) },
	}
}
