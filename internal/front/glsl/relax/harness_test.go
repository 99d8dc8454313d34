package relax_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func relaxed(t testing.TB) *driver.Options {
	t.Helper()
	options := new(driver.Options)
	options.GLSL.Relaxed, options.Target = true, target.Vulkan10
	if err := options.Complete(); err != nil {
		t.Fatal(err)
	}
	return options
}

// try compiles stages together, and validates them. Each is its suffix, a colon and its source,
// which may start with a version and a semicolon. It returns no modules if there are errors.
func try(t testing.TB, options *driver.Options, stages ...string) (modules []*spirv.Module, messages string) {
	t.Helper()
	var inputs []driver.Input
	for _, stage := range stages {
		suffix, source, _ := strings.Cut(stage, ":")
		if source[0] >= '0' && source[0] <= '9' {
			source = "#version " + strings.Replace(source, ";", "\n", 1)
		}
		inputs = append(inputs, driver.Text("a."+suffix, []byte(source)))
	}
	result, err := new(driver.Compiler).CompileStages(t.Context(), options, inputs...)
	for _, report := range result.Reports {
		messages += report.Text + "\n"
	}
	if err != nil {
		return nil, messages + err.Error()
	}
	for _, module := range result.Modules {
		modules = append(modules, (*spirv.Module)(module.Handle()))
	}
	return modules, messages
}

func compile(t testing.TB, stages ...string) []*spirv.Module {
	t.Helper()
	modules, messages := try(t, relaxed(t), stages...)
	if messages != "" {
		t.Fatalf("%s\nin %q", messages, stages)
	}
	return modules
}

func reflect(t *testing.T, module *spirv.Module) *spirv.Reflection {
	t.Helper()
	r, err := module.Reflect(nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// bindings lists each descriptor as name@binding, with its count and its members' offsets and initial values.
func bindings(t *testing.T, module *spirv.Module) string {
	t.Helper()
	var words []string
	for _, d := range reflect(t, module).Descriptors {
		word := fmt.Sprintf("%s@%d", d.Name, d.Binding)
		if d.Count.Value != 1 {
			word += fmt.Sprintf("[%d]", d.Count.Value)
		}
		words = append(words, word)
		for _, m := range d.Type.Members {
			words = append(words, strings.TrimSuffix(fmt.Sprintf("%s+%d=%s", m.Name, m.Offset, string(m.Initial)), "="))
		}
	}
	return strings.Join(words, " ")
}

// locations lists the inputs, an arrow and the outputs.
func locations(t *testing.T, module *spirv.Module) string {
	t.Helper()
	list := func(ports []spirv.Variable) (words []string) {
		for _, v := range ports {
			if v.Location != nil {
				words = append(words, fmt.Sprintf("%s:%s@%d", v.Name, v.Type.Name, *v.Location))
			}
		}
		return words
	}
	entry := reflect(t, module).EntryPoints[0]
	return strings.Join(append(append(list(entry.Inputs), "->"), list(entry.Outputs)...), " ")
}

// execute runs a shader in the interpreter, which refuses undefined values, and returns one result as JSON.
func execute(t *testing.T, job run.Job, name string) string {
	t.Helper()
	result, err := run.CPU().Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	var all map[string]json.RawMessage
	if text, err := result.MarshalJSON(); err != nil || json.Unmarshal(text, &all) != nil || all[name] == nil {
		t.Fatalf("no %s in %s: %v", name, text, err)
	}
	return strings.Join(strings.Fields(string(all[name])), "")
}

func want(t *testing.T, got, expected string) {
	t.Helper()
	if got != expected {
		t.Errorf("\n got %s\nwant %s", got, expected)
	}
}
