package relax_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualShowsWhatItsExampleGets(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/porting.md")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(page), "\r", "")
	examples := regexp.MustCompile("(?s)```glsl\n// lit\\.(\\w+)(.*?)```").FindAllStringSubmatch(text, -1)
	if len(examples) != 2 {
		t.Fatalf("the page has %d examples", len(examples))
	}
	for i, module := range compile(t, examples[0][1]+":"+examples[0][2], examples[1][1]+":"+examples[1][2]) {
		row := fmt.Sprintf("| `lit.%s.spv` | `%s` | `%s` |", examples[i][1], bindings(t, module), locations(t, module))
		if !strings.Contains(text, row) {
			t.Errorf("the page lacks the row\n%s", row)
		}
	}
}
