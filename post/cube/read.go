package cube

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/blitless/blitless/internal/plaintext"
)

// MaxBytes is the size of the largest file, enough for a cube of 129 entries a side.
const MaxBytes = 96 << 20

var errTooLarge = fmt.Errorf("the file is larger than %d MiB; export a smaller table", MaxBytes>>20)

// Load reads a .cube file. Its errors name the file.
func Load(path string) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	table, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return table, nil
}

// Read reads a table. Its errors name the line at fault, if there is one.
func Read(r io.Reader) (*Table, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, errTooLarge
	}
	if data, err = plaintext.Decode(data); err != nil {
		return nil, err
	}
	p := parser{seen: map[string]bool{}}
	for number := 1; len(data) > 0; number++ {
		var line []byte
		line, data = cutLine(data)
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return p.finish()
}

// cutLine ends a line at LF, CRLF or CR.
func cutLine(data []byte) (line, rest []byte) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		return data, nil
	}
	return data[:end], bytes.TrimPrefix(bytes.TrimPrefix(data[end:], []byte("\r")), []byte("\n"))
}

// maxLine is far above the 250 characters that the format allows.
const maxLine = 4096

type parser struct {
	table  Table
	seen   map[string]bool // keywords
	values [][3]float32    // the curves', then the cube's
	wanted int

	// Adobe's domain is that of the first grid, and Resolve gives each its own.
	domainMin, domainMax, curvesRange, cubeRange []float32
}

func (p *parser) line(raw []byte) error {
	raw = bytes.TrimSpace(raw)
	if len(raw) == 0 || raw[0] == '#' {
		return nil
	}
	if len(raw) > maxLine {
		return fmt.Errorf("it is longer than %d bytes; this is not a .cube file", maxLine)
	}
	line := string(raw)
	if strings.IndexByte("+-.0123456789", line[0]) >= 0 {
		return p.value(line)
	}
	word := strings.Fields(line)[0]
	return p.keyword(word, strings.TrimSpace(line[len(word):]))
}

func (p *parser) keyword(word, rest string) (err error) {
	keyword := strings.ToUpper(word)
	if p.seen[keyword] {
		return fmt.Errorf("%s is given twice", keyword)
	}
	p.seen[keyword] = true
	list := func(count int) []float32 {
		numbers := make([]float32, count)
		err = parseNumbers(rest, numbers)
		return numbers
	}
	switch keyword {
	case "TITLE":
		p.table.Title = strings.Trim(rest, `"`)
	case "LUT_1D_SIZE":
		p.table.Curves, err = p.newGrid(curves, rest)
	case "LUT_3D_SIZE":
		p.table.Cube, err = p.newGrid(cube, rest)
	case "DOMAIN_MIN":
		p.domainMin = list(3)
	case "DOMAIN_MAX":
		p.domainMax = list(3)
	case "LUT_1D_INPUT_RANGE":
		p.curvesRange = list(2)
	case "LUT_3D_INPUT_RANGE":
		p.cubeRange = list(2)
	case "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE":
		return fmt.Errorf("%s is for video levels, which a rendered picture does not have; export the table with full levels", keyword)
	default:
		return fmt.Errorf("%.40q is neither a number nor a keyword, such as LUT_3D_SIZE; start a comment with #", word)
	}
	return err
}

func (p *parser) newGrid(s shape, text string) (*Grid, error) {
	if len(p.values) > 0 {
		return nil, errors.New("a size comes after the first values; put both sizes at the top")
	}
	text = strings.TrimSpace(withoutComment(text))
	size, err := strconv.Atoi(text)
	if err != nil {
		return nil, fmt.Errorf("the size %.40q is not a whole number", text)
	}
	if err := s.checkSize(size); err != nil {
		return nil, err
	}
	g := &Grid{Size: size, Max: [3]float32{1, 1, 1}}
	p.wanted += s.count(g)
	return g, nil
}

func (p *parser) value(line string) error {
	switch {
	case p.wanted == 0:
		return errors.New("values come before LUT_3D_SIZE or LUT_1D_SIZE")
	case len(p.values) == p.wanted:
		return fmt.Errorf("there are more values than the %d that the size calls for", p.wanted)
	}
	var v [3]float32
	err := parseNumbers(line, v[:])
	p.values = append(p.values, v)
	return err
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return text
}

func parseNumbers(text string, numbers []float32) error {
	found := 0
	for field := range strings.FieldsSeq(withoutComment(text)) {
		v, err := strconv.ParseFloat(field, 32)
		switch {
		case strings.ContainsAny(field, ",;"):
			return fmt.Errorf("%.40q has a comma or a semicolon; write decimals with a point, and spaces between numbers", field)
		case err != nil || !finite(float32(v)):
			return fmt.Errorf("%.40q is not a finite number", field)
		case found < len(numbers):
			numbers[found] = float32(v)
		}
		found++
	}
	if found != len(numbers) {
		return fmt.Errorf("it has %d numbers, but needs %d", found, len(numbers))
	}
	return nil
}

func (p *parser) finish() (*Table, error) {
	t := p.table
	switch {
	case p.wanted == 0:
		return nil, errors.New("there is no LUT_3D_SIZE or LUT_1D_SIZE; this is not a .cube file")
	case len(p.values) < p.wanted:
		return nil, fmt.Errorf("the file ends after %d values, but its size calls for %d", len(p.values), p.wanted)
	}
	split := curves.count(t.Curves)
	err := errors.Join(
		p.fill(t.Curves, curves, p.values[:split:split], p.curvesRange),
		p.fill(t.Cube, cube, p.values[split:], p.cubeRange),
	)
	if err = cmp.Or(err, t.Check()); err != nil {
		return nil, err
	}
	return &t, nil
}

// fill gives a grid its values and its domain.
func (p *parser) fill(g *Grid, s shape, values [][3]float32, inputRange []float32) error {
	if g == nil {
		if inputRange != nil {
			return fmt.Errorf("there is a LUT_%[1]s_INPUT_RANGE, but no LUT_%[1]s_SIZE", s.name)
		}
		return nil
	}
	g.Values = values
	if inputRange != nil {
		low, high := inputRange[0], inputRange[1]
		g.Min, g.Max = [3]float32{low, low, low}, [3]float32{high, high, high}
	}
	if s == cube && p.table.Curves != nil {
		return nil
	}
	fromRange := *g
	copy(g.Min[:], p.domainMin)
	copy(g.Max[:], p.domainMax)
	if inputRange != nil && (g.Min != fromRange.Min || g.Max != fromRange.Max) {
		return fmt.Errorf("LUT_%s_INPUT_RANGE disagrees with DOMAIN_MIN and DOMAIN_MAX; keep one of them", s.name)
	}
	return nil
}
