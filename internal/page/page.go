// Package page starts the HTML reports: pages that load nothing, run no script,
// and follow the reader's light or dark mode.
package page

import (
	_ "embed"
	"html/template"

	"github.com/blitless/blitless/internal/plaintext"
)

//go:embed head.html
var head string

// MustParse parses a page, which starts with {{template "head" TITLE}}. It
// should pass users' names through the function plain: templates escape markup,
// and that also shows what could reorder or hide text.
func MustParse(source string, funcs template.FuncMap) *template.Template {
	t := template.New("page").Funcs(template.FuncMap{"plain": plaintext.Terminal}).Funcs(funcs)
	template.Must(t.New("head").Parse(head))
	return template.Must(t.Parse(source))
}
