package cube_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless/post/cube"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const (
	corners = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 0.5\n"
	adobe   = "TITLE \"Warm #2\"\nLUT_3D_SIZE 2\nDOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 2 3\n" + corners
	resolve = "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 3\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n1 2 3\n4 5 6\n" + corners
)

var cornerValues = [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 0.5}}

func all(v float32) [3]float32 { return [3]float32{v, v, v} }

func expectTable(t *testing.T, text string, want *cube.Table) {
	t.Helper()
	got, err := cube.Read(strings.NewReader(text))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; the table differs (-want +got):\n%s", err, diff)
	}
}

func TestFilesAsPeopleSaveThemGiveOneTable(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(adobe)
	if err != nil {
		t.Fatal(err)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(adobe) }
	for name, text := range map[string]string{
		"clean":                  adobe,
		"byte-order mark":        "\ufeff" + adobe,
		"UTF-16":                 wide,
		"CRLF":                   replace("\n", "\r\n"),
		"CR":                     replace("\n", "\r"),
		"no last newline":        strings.TrimSpace(adobe),
		"tabs and indents":       replace(" 0", "\t0", "\n", " \n  "),
		"comments and gaps":      replace("\nLUT", "\n# caf\xe9\n\nLUT", "SIZE 2", "SIZE 2 # small", "1 0 0\n", "1 0 0 #red\n\n"),
		"lower case":             replace("LUT_3D_SIZE", "lut_3d_size", "TITLE", "Title"),
		"other forms of numbers": replace("1 1 0.5", "+1. 1e0 .5"),
		"the domain last":        replace("DOMAIN_MAX 1 2 3\n", "") + "DOMAIN_MAX 1 2 3",
	} {
		t.Run(name, func(t *testing.T) {
			expectTable(t, text, &cube.Table{
				Title: "Warm #2", Cube: &cube.Grid{Size: 2, Min: [3]float32{-1, 0, 0}, Max: [3]float32{1, 2, 3}, Values: cornerValues},
			})
		})
	}
}

func TestAShaperAndACubeEachHaveTheirDomain(t *testing.T) {
	want := &cube.Table{
		Curves: &cube.Grid{Size: 2, Min: all(-1), Max: all(3), Values: [][3]float32{{1, 2, 3}, {4, 5, 6}}},
		Cube:   &cube.Grid{Size: 2, Max: all(4), Values: cornerValues},
	}
	expectTable(t, resolve, want)
	expectTable(t, strings.Replace(resolve, "LUT_1D_INPUT_RANGE -1 3", "DOMAIN_MIN -1 -1 -1\nDOMAIN_MAX 3 3 3", 1), want)

	want.Cube, want.Curves.Min, want.Curves.Max = nil, all(0), all(1)
	expectTable(t, "LUT_1D_SIZE 2\n1 2 3\n4 5 6", want)
}

var broken = []struct{ text, want string }{
	{"", "no LUT_3D_SIZE"},
	{corners, "line 1: values come before"},
	{"LUT_3D_SIZE 2\r\n0 0 0\r\n0,5 0 0", `line 3: "0,5" has a comma`},
	{"LUT_3D_SIZE 2\n0 0", "line 2: it has 2 numbers, but needs 3"},
	{"LUT_3D_SIZE 2\n0 0 0 1", "it has 4 numbers"},
	{"LUT_3D_SIZE 2\n0 NaN 0", `"NaN" is not a finite number`},
	{"LUT_3D_SIZE 2\n-inf 0 0", `"-inf" is not a finite number`},
	{"LUT_3D_SIZE 2\n1e99 0 0", "not a finite number"},
	{"LUT_3D_SIZE 256\n" + corners, "ends after 8 values, but its size calls for 16777216"},
	{adobe + "1 1 1", "line 13: there are more values than the 8"},
	{"LUT_3D_SIZE 1", "must be from 2 to 256"},
	{"LUT_3D_SIZE 4000000", "must be from 2 to 256"},
	{"LUT_1D_SIZE -2", "must be from 2 to 65536"},
	{"LUT_3D_SIZE 2.5", "not a whole number"},
	{"LUT_3D_SIZE 2\nLUT_3D_SIZE 3", "line 2: LUT_3D_SIZE is given twice"},
	{adobe + "LUT_1D_SIZE 2", "put both sizes at the top"},
	{"DOMAIN_MAX 1 0 1\nLUT_3D_SIZE 2\n" + corners, "domain runs from 0 to 0"},
	{"LUT_3D_INPUT_RANGE 0 1\n" + adobe, "disagrees with DOMAIN_MIN"},
	{"LUT_1D_INPUT_RANGE 0 1\n" + adobe, "no LUT_1D_SIZE"},
	{"LUT_IN_VIDEO_RANGE\n" + adobe, "full levels"},
	{"\x1b[2Jhello", `"\x1b[2Jhello" is neither a number nor a keyword`},
	{strings.Repeat("x", 5000), "longer than 4096 bytes"},
}

func TestBrokenFilesSayWhatIsWrong(t *testing.T) {
	for _, tt := range broken {
		if _, err := cube.Read(strings.NewReader(tt.text)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.40q gives %v, want %q", tt.text, err, tt.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestOversizedInputIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "très grand.CUBE")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, cube.MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := cube.Load(path); err == nil || !strings.Contains(err.Error(), path+": the file is larger") {
		t.Errorf("a large file gives %v", err)
	}
	if _, err := cube.Read(endless{}); err == nil || !strings.Contains(err.Error(), "larger than") {
		t.Errorf("an endless stream gives %v", err)
	}
}

func write(w io.Writer, t *cube.Table) {
	var values [][3]float32
	if g := t.Curves; g != nil {
		fmt.Fprintln(w, "LUT_1D_SIZE", g.Size)
		values = g.Values
	}
	if g := t.Cube; g != nil {
		fmt.Fprintln(w, "LUT_3D_SIZE", g.Size)
		values = append(values, g.Values...)
	}
	for _, v := range values {
		fmt.Fprintln(w, v[0], v[1], v[2])
	}
}

func FuzzRead(f *testing.F) {
	f.Add(adobe)
	f.Add(resolve)
	for _, tt := range broken {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := cube.Read(strings.NewReader(text))
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\x00") {
				t.Fatalf("the error %q holds a control character", err)
			}
			return
		}
		var again bytes.Buffer
		write(&again, table)
		table.Title = ""
		for _, g := range []*cube.Grid{table.Curves, table.Cube} {
			if g != nil {
				g.Min, g.Max = all(0), all(1)
			}
		}
		expectTable(t, again.String(), table)
	})
}

func BenchmarkRead(b *testing.B) {
	text := "LUT_3D_SIZE 65\n" + strings.Repeat("0.123456 0.654321 0.987654\n", 65*65*65)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := cube.Read(strings.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}

func ExampleRead() {
	table, err := cube.Read(strings.NewReader("TITLE \"Negative\"\nLUT_1D_SIZE 2\n1 1 1\n0 0 0\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Title, table.Curves.Values)
	// Output: Negative [[1 1 1] [0 0 0]]
}
