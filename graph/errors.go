package graph

import (
	"errors"
	"fmt"
)

// The rules that a declaration can break.
var (
	ErrWriteOnly = errors.New("cannot be read")
	ErrReadOnly  = errors.New("cannot be written")
	ErrUnwritten = errors.New("is read before anything writes it")
	ErrFeedback  = errors.New("is sampled while it is drawn to")
	ErrMismatch  = errors.New("does not fit the pass")
	ErrNoTexture = errors.New("is not a texture of this recording")
)

// PassError reports a declaration that the graph cannot honour.
type PassError struct {
	Pass, Resource, Mend string
	Err                  error // the broken rule, such as ErrWriteOnly
}

func (e *PassError) Unwrap() error { return e.Err }

func (e *PassError) Error() string {
	return fmt.Sprintf("pass %q: %q %v; %s", e.Pass, e.Resource, e.Err, e.Mend)
}
