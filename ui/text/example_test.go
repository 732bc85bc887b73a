package text_test

import (
	"fmt"
	"log"
	"strconv"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
	"github.com/blitless/blitless/ui/text/systemfonts"
)

func ExampleSetter_Draw() {
	var hud ui.List
	score := int64(1200)

	setter := text.New(text.Default())
	setter.Fallback = systemfonts.New()

	digits := strconv.AppendInt(make([]byte, 0, 32), score, 10)
	setter.Draw(&hud, text.Label{Value: string(digits), Y: 12, Anchor: ui.Top, Size: 32, Color: blitless.Gray(1)})
	setter.Draw(&hud, text.Label{Value: "ゲームを続けますか？", X: 24, Y: 80, Width: 300, Color: blitless.Gray(1)})

	fmt.Println(hud.Err())
	// Output: <nil>
}

func ExampleSetter_Measure() {
	size, err := text.New().Measure(text.Label{Value: "Two\nlines", Size: 20, Width: 120, LineHeight: 1.5}, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(size)
	// Output: [120 60]
}
