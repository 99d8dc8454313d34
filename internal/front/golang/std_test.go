package golang

import (
	"go/constant"
	"go/types"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// Host code beside a shader may use any of math and math/bits, so they must be declared in full.
func TestCarriedPackagesDeclareAllThatGoDoes(t *testing.T) {
	testenv.Tool(t, "go")
	p := load(t.Context(), ".", []File{{"x.go", []byte(`package x; import (_ "math"; _ "math/bits")`)}})
	for _, path := range []string{"math", "math/bits"} {
		listed, err := goList(t.Context(), ".", path)
		if err != nil {
			t.Fatal(err)
		}
		files, _ := listed[0].read()
		actual := p.check(listed[0], p.parse(files, fromGo), fromGo)
		for _, name := range actual.Scope().Names() {
			want, got := actual.Scope().Lookup(name), p.imported[path].Scope().Lookup(name)
			if !want.Exported() {
				continue
			}
			if got == nil || !types.Identical(got.Type(), want.Type()) {
				t.Errorf("%s: got %v, want %v", path, got, want)
			} else if known, ok := want.(*types.Const); ok && !strings.HasSuffix(strings.ToLower(name), "int") && name != "UintSize" {
				a, _ := constant.Float64Val(known.Val())
				if b, _ := constant.Float64Val(got.(*types.Const).Val()); a != b {
					t.Errorf("%s.%s is %v, want %v", path, name, b, a)
				}
			}
		}
	}
}
