// Package blitless is a render pipeline for real-time 3D. It draws the scene
// small, keeps the UI sharp, and reaches the screen in the fewest passes.
//
// Describe a [Frame] as plain data, and hand it to [Pipeline.Render] each time
// round the loop. The pipeline records and compiles a plan when the frame's
// structure changes, and reads every other value as it runs the plan, so a
// steady frame allocates nothing. [Explain] says why each pass is there, and
// needs no GPU.
//
// The pipeline knows a [Drawer], an [Effect] or a [Pass] by its identity. Keep
// each behind a pointer, and change its fields in place.
//
// Positions count from the top-left, on every target. Colours in shaders are
// premultiplied, and in linear light unless a step asks otherwise.
package blitless
