package run_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
)

func trace(t *testing.T, name, source string, job run.Job, invocation [3]int) (string, error) {
	job.Module = must(goshade.Compile(t.Context(), name, []byte("#version 450\n#line 1\n"+source), &goshade.Options{Debug: true})).Module
	steps, err := run.Trace(t.Context(), job, invocation)
	var parts []string
	for _, step := range steps {
		part := strings.Repeat(">", step.Depth) + strconv.Itoa(step.Line)
		if step.Name != "" {
			part = step.Name + "=" + step.Value
		}
		parts = append(parts, part+map[bool]string{true: "!"}[step.NaN])
	}
	return strings.Join(parts, " "), err
}

func TestTraceFollowsOnePixel(t *testing.T) {
	got, err := trace(t, "a.frag", `layout(location = 0) out vec2 color;
float twice(float x) { return 2.0 * x; }
void main() {
	float a = floor(gl_FragCoord.x);
	if (a > 100.0)
		a = 0.0;
	for (int i = 0; i < 2; i++) a = twice(a);
	color.x = (a - 36.0) / (a - 36.0);
	color.y = color.x + 1.0; }`, run.Job{Width: 12, Height: 12}, [3]int{9, 10})
	const want = "4 a=9 5 7 i=0 >2 x=9 7 a=18 i=1 >2 x=18 7 a=36 i=2 8 color=vec2(NaN, undefined)! 9 color=vec2(NaN, NaN)"
	if got != want || err != nil {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}

func TestTraceEndsWithItsStepsSoFar(t *testing.T) {
	const header = "layout(local_size_x = 70) in; layout(binding = 0) buffer B { int v[]; };\n"
	job := run.Job{Groups: [3]int{2}, Bind: values{"v": make([]int32, 140)}}
	got, err := trace(t, "a.comp", header+"void main() { uint i = gl_GlobalInvocationID.x;\nv[i] = 7;\nv[i + 1000 * (i / 139)] = 8; }", job, [3]int{139})
	if got != "2 i=139 3 v=7 4" || !errors.As(err, new(*run.Fault)) {
		t.Errorf("got %s, %v", got, err)
	}
	if got, err = trace(t, "a.comp", header+"void main() { int n = 0; while (v[0] == 0) n++; }", job, [3]int{}); !errors.Is(err, run.ErrTraceCut) || got == "" {
		t.Errorf("an endless loop gives %v", err)
	}
	_, err = trace(t, "a.comp", header+"void main() {}", job, [3]int{140})
	wantError(t, err, "there is no invocation (140, 0, 0)")
}
