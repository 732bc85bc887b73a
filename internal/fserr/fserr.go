// Package fserr trims file errors for messages that name the file themselves.
package fserr

import (
	"errors"
	"io/fs"
)

// Cause returns err without its operation and path, if it has them.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
