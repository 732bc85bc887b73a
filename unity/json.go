package unity

import (
	"io"

	"github.com/blitless/blitless/internal/prose"
)

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error { return prose.WriteJSON(w, r) }
