package unity_test

import (
	"fmt"
	"log"

	"github.com/blitless/blitless/unity"
)

// Without a project, the changes apply to one plain camera.
func ExampleAudit() {
	report, err := unity.Audit(unity.Options{URP: "17.3", Set: "post=1 pass=600:draw"})
	if err != nil {
		log.Fatal(err)
	}
	frame := report.MainFrame()
	fmt.Println(frame.Sequence)
	for _, finding := range frame.Findings {
		fmt.Println(finding.ID, finding.Bytes)
	}
	// Output:
	// [UberPost FinalBlit]
	// custom-pass-blit 16588800
}
