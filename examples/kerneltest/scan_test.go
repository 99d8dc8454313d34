// Package kerneltest shows a unit test of a GLSL kernel.
package kerneltest

import (
	"os"
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
)

func TestScan(t *testing.T) {
	scan, err := goshade.CompileFS(t.Context(), os.DirFS("."), "scan.comp", nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ in, want []int32 }{
		{[]int32{7}, []int32{7}},
		{[]int32{1, 2, 3, 4}, []int32{1, 3, 6, 10}},
		{[]int32{5, -5, 5}, []int32{5, 0, 5}},
	} {
		result, err := run.CPU().Run(t.Context(), run.Job{Module: scan.Module, Bind: map[string]any{"numbers": test.in}})
		if err != nil {
			t.Fatal(err) // a race or a bad index ends here, with its line
		}
		var got []int32
		if err := result.Read("numbers", &got); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("scan(%v) = %v, %v; want %v", test.in, got, err, test.want)
		}
	}
}
