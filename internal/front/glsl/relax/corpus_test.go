package relax_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/glsl"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

// peerSample says of how many modules one goes to spirv-val. goshade's own validator sees them all.
const peerSample = 16

var (
	hasMain   = regexp.MustCompile(`\bmain\s*\(`)
	namesLack = regexp.MustCompile(`Vulkan lacks|is not available for Vulkan|SPIR-V has no`)
)

func TestValidOpenGLShadersPortOrNameWhatIsLacking(t *testing.T) {
	list := testenv.Shared(t, "corpus/verdict.tsv")
	rows, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	var c driver.Compiler
	ported := 0
	for row := range strings.Lines(string(rows)) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		if fields[len(fields)-1] != "accept" {
			continue
		}
		source, err := os.ReadFile(filepath.Join(filepath.Dir(list), fields[0]))
		if err != nil {
			t.Fatal(err)
		}
		options, input := relaxed(t), driver.Text(fields[0], source)
		options.GLSL.DefaultStandard, _ = dialect.FindStandard(strings.TrimPrefix(fields[1], "-std="), "")
		plain := driver.Options{GLSL: glsl.Options{PlainGL: true, DefaultStandard: options.GLSL.DefaultStandard}}
		if _, err := c.Check(t.Context(), &plain, input); !hasMain.Match(source) || err != nil {
			continue // the verdicts of plain OpenGL have tests of their own
		}
		result, err := c.Compile(t.Context(), options, input)
		switch {
		case errors.Is(err, driver.ErrRefused):
			if !namesLacks(result) {
				t.Errorf("%s: %s", fields[0], result.Reports[0].Text)
			}
		case err != nil:
			t.Errorf("%s: %v", fields[0], err)
		default:
			if ported++; ported%peerSample == 0 {
				binary, _ := result.Modules[0].Encode()
				testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.0", "-")
			}
		}
	}
	if t.Logf("%d shaders ported", ported); ported < 500 {
		t.Errorf("only %d shaders ported", ported)
	}
}

func namesLacks(result driver.Result) bool {
	for _, report := range result.Reports {
		if namesLack.MatchString(report.Text) {
			return true
		}
	}
	return false
}
