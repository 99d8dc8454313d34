package glsl_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
)

func TestRelaxedRulesTakeEveryNameThatOpenGLTakes(t *testing.T) {
	for _, name := range slices.AppendSeq(slices.Collect(syntax.Keywords()), builtin.Names()) {
		for _, version := range []string{"110", "120", "150", "460", "100", "310 es"} {
			if strings.HasPrefix(name, "gl_") {
				continue
			}
			source := fmt.Appendf(nil, "#version %s\nvoid main() { float %s = 1.0; gl_PointSize = %[2]s; }", version, name)
			if _, err := goshade.Check(t.Context(), "a.vert", source, &goshade.Options{Dialect: goshade.Relaxed}); err == nil {
				continue
			} else if _, plain := goshade.Check(t.Context(), "a.vert", source, &goshade.Options{Dialect: goshade.PlainOpenGL}); plain == nil {
				t.Errorf("#version %s: %v", version, err)
			}
		}
	}
}
