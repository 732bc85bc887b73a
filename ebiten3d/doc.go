// Package ebiten3d draws Blitless frames in an Ebitengine game.
//
// Keep a [View] in the game, call its Draw from the game's, and draw 2D before
// or after that as usual. Start the game with [RunGame]. For a frame that lies
// beneath all the 2D, [View.DrawFirst] saves a copy.
//
// A view takes one of two routes, and [View.Route] says which, and why:
//
//   - [Direct] renders with Ebitengine's own OpenGL or WebGL2 context, into the
//     texture of an Ebitengine image. No pixel visits the CPU.
//   - [ReadBack] renders elsewhere and copies the pixels through the CPU, which
//     shows them up to two frames late. It serves Metal, DirectX, and games with
//     a separate render thread.
//
// Ebitengine does not document how to reach its textures. The direct route was
// written for v2.8.8, and proves that it has the right texture before it draws.
package ebiten3d
