package run_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/run"
)

// example is what the comment at the top of a shader in testdata holds.
type example struct {
	Bind, Spec    map[string]json.RawMessage
	Groups        [3]int
	Width, Height int
	Instances     int
	Want          json.RawMessage // a part of the results; without it, the devices must agree
	Tolerance     float64
	Interpreted   bool // lavapipe cannot run it, or Vulkan lets it give other results
}

func loadExample(t *testing.T, path string) (e example, job run.Job) {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	_, comment, _ := strings.Cut(string(source), "/*")
	comment, _, _ = strings.Cut(comment, "*/")
	if err := marshal.Parse([]byte(comment), &e); err != nil {
		t.Fatal(err)
	}
	job = run.Job{Bind: values{}, Spec: values{}, Groups: e.Groups, Width: e.Width, Height: e.Height, Instances: e.Instances}
	job.Module = compile(t, filepath.Base(path), string(source))
	for name, value := range e.Bind {
		job.Bind[name] = value
	}
	for name, value := range e.Spec {
		job.Spec[name] = value
	}
	return e, job
}

func eachExample(t *testing.T, test func(t *testing.T, path string)) {
	paths, _ := filepath.Glob("testdata/*.*")
	if len(paths) == 0 {
		t.Fatal("no examples")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path) })
	}
}

func TestInterpreterGivesStatedResultsCheckedOrNot(t *testing.T) {
	eachExample(t, func(t *testing.T, path string) {
		e, job := loadExample(t, path)
		checked := everything(t, mustRun(t, run.CPU(), job))
		if e.Want != nil {
			if path := differ(checked, parsed(t, e.Want), e.Tolerance); path != "" {
				t.Error(path)
			}
		}
		job.Unchecked = true
		if path := differ(everything(t, mustRun(t, run.CPU(), job)), checked, 0); path != "" {
			t.Error("unchecked,", path)
		}
	})
}

func TestLavapipeGivesTheInterpretersResults(t *testing.T) {
	device := lavapipe(t)
	eachExample(t, func(t *testing.T, path string) {
		e, job := loadExample(t, path)
		if e.Interpreted {
			return
		}
		job.SubgroupSize = shared.info[0].SubgroupSize
		got, want := mustRun(t, run.CPU(), job), mustRun(t, device, job)
		if path := differ(everything(t, got), everything(t, want), cmp.Or(e.Tolerance, 1e-5)); path != "" {
			t.Error("interpreted,", path)
		}
	})
}

func TestVulkanIsCleanUnderTheValidationLayer(t *testing.T) {
	devices.Validate(t, "^Test(LavapipeGives|ClosedDevice|Resident|Resources|SeparateSampler)")
}
