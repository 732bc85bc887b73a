package scene

import (
	"cmp"
	"errors"
	"fmt"
)

// Camera is a projection. The node that holds it places it.
type Camera struct {
	Name string
	// FieldOfView is vertical, in degrees. Zero means that the camera is
	// orthographic, and sees Height units from top to bottom.
	FieldOfView, Height float32
	Near, Far           float32 // with perspective, a Far of zero means no end
}

// Check reports a setting that is out of range.
func (c *Camera) Check() error {
	if err := cmp.Or(checkAmount("Height", c.Height), checkAmount("Near", c.Near), checkAmount("Far", c.Far)); err != nil {
		return err
	}
	switch perspective := c.FieldOfView != 0; {
	case perspective == (c.Height != 0):
		return errors.New("it needs a FieldOfView or a Height, and not both")
	case perspective && !(c.FieldOfView > 0 && c.FieldOfView < 180):
		return fmt.Errorf("FieldOfView is %v, expected less than 180 degrees and more than 0", c.FieldOfView)
	case perspective && c.Near == 0:
		return errors.New("its Near must be above zero")
	case c.Far <= c.Near && !(perspective && c.Far == 0):
		return fmt.Errorf("its Far is %v, expected more than Near, which is %v", c.Far, c.Near)
	}
	return nil
}
