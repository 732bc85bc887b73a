package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/blitless/blitless/internal/plaintext"
	"github.com/blitless/blitless/internal/prose"
)

// WriteSummary writes the plans side by side, for a terminal: their figures and
// the names of their passes.
func (r *Report) WriteSummary(w io.Writer) error { return r.writeText(w, (*textWriter).summary) }

// WriteText writes the summary and then the first plan in full: each pass with
// its reason, and each texture.
func (r *Report) WriteText(w io.Writer) error {
	return r.writeText(w, (*textWriter).summary, (*textWriter).passes, (*textWriter).textures, (*textWriter).notes)
}

func (r *Report) writeText(w io.Writer, sections ...func(*textWriter)) error {
	if err := r.check(); err != nil {
		return err
	}
	t := &textWriter{report: r, subject: r.Plans[0]}
	for _, section := range sections {
		section(t)
	}
	_, err := io.WriteString(w, t.String())
	return err
}

type textWriter struct {
	strings.Builder
	report  *Report
	subject Plan
}

func (t *textWriter) wrap(prefix, text string) { t.WriteString(prose.Wrap(prefix, text)) }

// table aligns cells in columns, after an empty line.
func (t *textWriter) table(rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, cells := range rows {
		for _, cell := range cells {
			fmt.Fprint(columns, shorten(plaintext.Terminal(cell)), "\t")
		}
		fmt.Fprintln(columns)
	}
	columns.Flush()
	t.WriteByte('\n')
	for line := range strings.Lines(aligned.String()) {
		t.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

// shorten keeps one long name from pushing a table's other columns off the screen.
func shorten(cell string) string {
	const widest = 46
	if runes := []rune(cell); len(runes) > widest {
		return string(runes[:widest/2]) + "..." + string(runes[len(runes)-widest/2+3:])
	}
	return cell
}

func (t *textWriter) summary() {
	t.wrap("", t.report.Title+": "+t.report.scope())
	for _, s := range t.subject.Stacks {
		t.wrap("  ", s.Name+": "+stackText(s))
	}

	var names []string
	for _, p := range t.report.Plans {
		names = append(names, p.Name)
	}
	figures := [][]string{append([]string{""}, names...)}
	for _, r := range t.report.comparison() {
		figures = append(figures, append([]string{r.Label}, r.Values...))
	}
	t.table(figures)

	passes := [][]string{names}
	for column, p := range t.report.Plans {
		for i, r := range p.runs() {
			if i+1 == len(passes) {
				passes = append(passes, make([]string, len(names)))
			}
			passes[i+1][column] = p.mark(r) + p.Passes[r.first].Name
		}
	}
	t.table(passes)
	if slices.ContainsFunc(t.report.Plans, func(p Plan) bool { return p.FullScreenPasses > 0 }) {
		t.WriteString("(* is a full-screen pass)\n")
	}
}

// A run is one pass, or the levels of a pyramid, which the text tells as one.
type run struct{ first, last int }

func (p Plan) runs() (runs []run) {
	for i := range p.Passes {
		if !p.repeats(i) {
			runs = append(runs, run{first: i})
		}
		runs[len(runs)-1].last = i
	}
	return runs
}

func (p Plan) mark(r run) string {
	star := ' '
	if p.Passes[r.first].FullScreen {
		star = '*'
	}
	return fmt.Sprintf("%5s %c ", numbers(r.first, r.last), star)
}

func (t *textWriter) field(name, text string) {
	if text != "" {
		t.wrap(fmt.Sprintf("%8s%-8s", "", name), text)
	}
}

func (t *textWriter) passes() {
	p := t.subject
	t.WriteByte('\n')
	t.wrap("", "PASSES OF THE "+strings.ToUpper(p.Name)+" PLAN")
	for _, r := range p.runs() {
		first, last := &p.Passes[r.first], &p.Passes[r.last]
		var reads, writes []string
		for _, texture := range first.Reads {
			reads = append(reads, p.textureName(texture))
		}
		for _, a := range p.attachments(last) {
			writes = append(writes, fmt.Sprintf("%s (%s)", a.Name, a.Actions()))
		}
		t.WriteByte('\n')
		t.wrap(p.mark(r), first.Name+": "+p.facts(r))
		t.field("Reads", strings.Join(reads, "; "))
		t.field("Writes", strings.Join(writes, "; "))
		t.field("Why", sentence(first.Why))
		t.field("Remedy", sentence(first.Remedy))
	}
}

func (p Plan) facts(r run) string {
	var bytes int64
	var total Measurement
	for i := r.first; i <= r.last; i++ {
		if bytes += traffic(&p.Passes[i]); len(p.Measured) > 0 {
			total.Ran, total.Time = total.Ran || p.Measured[i].Ran, total.Time+p.Measured[i].Time
		}
	}
	facts := pixels(p.Passes[r.first].Size)
	if r.last > r.first {
		facts += " to " + pixels(p.Passes[r.last].Size)
	}
	if p.merged(r.first) {
		facts += ", in the render pass above"
	}
	if bytes > 0 {
		facts += ", " + byteSize(bytes)
	}
	if len(p.Measured) > 0 {
		facts += ", " + total.text()
	}
	return facts
}

func (t *textWriter) textures() {
	rows := [][]string{{"TEXTURE", "SIZE", "FORMAT", "BYTES", "PASSES", "MEMORY"}}
	for i := range t.subject.Textures {
		texture := &t.subject.Textures[i]
		rows = append(rows, []string{
			texture.Name, pixels(texture.Size), formatText(texture), byteSize(texture.Bytes), numbers(texture.First, texture.Last), memoryText(texture),
		})
	}
	t.table(rows)
}

func (t *textWriter) notes() {
	t.WriteByte('\n')
	for _, note := range t.report.notes() {
		t.wrap("- ", sentence(note))
	}
}

func (m Measurement) text() string {
	if !m.Ran {
		return "switched off"
	}
	return milliseconds(m.Time)
}
