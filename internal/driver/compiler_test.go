package driver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

func optionsFor(t *testing.T, files fstest.MapFS) *driver.Options {
	options := &driver.Options{Files: driver.FS{FS: files}, IncludeFolders: []string{"lib"}}
	options.Target = target.Vulkan10
	if err := options.Complete(); err != nil {
		t.Fatal(err)
	}
	return options
}

const emptyShader = "#version 450\nvoid main() {}"

func TestAResultListsItsFilesEvenAfterAnError(t *testing.T) {
	options := optionsFor(t, fstest.MapFS{"a.vert": {Data: []byte(emptyShader)}, "lib/x.h": {Data: []byte("oops")}})
	unsaved := driver.Text("a.vert", []byte("#version 450\n#include \"x.h\"\nvoid main() {}"))
	result, err := new(driver.Compiler).Check(t.Context(), options, unsaved)
	if !errors.Is(err, driver.ErrRefused) || result.Reports[0].Span != (diag.Span{File: "lib/x.h", End: len("oops")}) {
		t.Errorf("got %v and %+v", err, result.Reports)
	}
	if !slices.Equal(result.Read, []string{"a.vert", "lib/x.h"}) || !slices.Equal(result.Missed, []string{"x.h"}) {
		t.Errorf("read %v, and missed %v", result.Read, result.Missed)
	}
}

func TestCompileEachGivesWhatSeparateCallsDo(t *testing.T) {
	options := optionsFor(t, fstest.MapFS{"a.vert": {Data: []byte(emptyShader)}, "bad.frag": {Data: []byte(emptyShader + "@")}})
	inputs := []driver.Input{driver.File("a.vert"), driver.File("bad.frag"), driver.File("absent.vert")}
	for seed := range uint64(8) { // the units share their tools, so a module that kept a tool's memory would be spoilt
		inputs = append(inputs, driver.Text(fmt.Sprint(seed, ".comp"), []byte(randglsl.Program(seed))))
	}
	describe := func(result driver.Result, err error) string {
		text := fmt.Sprint(err, result.Read, string(diag.Render(nil, result.Reports, false)))
		if err == nil {
			text += asm.Disassemble(result.Modules[0], asm.Style{})
		}
		return text
	}
	var together driver.Compiler
	for _, options.Optimize.Goal = range []opt.Goal{opt.None, opt.Speed} {
		for _, options.Debug = range []front.DebugLevel{0, front.DebugLines, front.DebugInfo} {
			outcomes := together.CompileEach(t.Context(), options, nil, inputs...)
			for i, in := range inputs {
				got, want := describe(outcomes[i].Result, outcomes[i].Err), describe(new(driver.Compiler).Compile(t.Context(), options, in))
				if wantsError := i == 1 || i == 2; got != want || (outcomes[i].Err != nil) != wantsError {
					t.Fatalf("%s gives\n%s\nand alone\n%s", in.Name, got, want)
				}
			}
		}
	}
}

// ownMemory breaks the contract of fs.ReadFileFS, as is easily done.
type ownMemory struct{ fstest.MapFS }

func (f ownMemory) ReadFile(name string) ([]byte, error) { return f.MapFS[name].Data, nil }

func TestAHeaderThatIsEditedInPlaceIsReadAnew(t *testing.T) {
	header := []byte("layout(local_size_x = 0) in;")
	options := optionsFor(t, nil)
	options.Files = driver.FS{FS: ownMemory{fstest.MapFS{"h": {Data: header}}}}
	var c driver.Compiler
	for _, size := range []byte("1234") {
		header[len("layout(local_size_x = ")] = size
		result, err := c.Compile(t.Context(), options, driver.Text("a.comp", []byte("#version 450\n#include \"h\"\nvoid main() {}")))
		if err != nil || !strings.Contains(asm.Disassemble(result.Modules[0], asm.Style{}), "LocalSize "+string(size)) {
			t.Fatalf("the size is not %c: %v", size, err)
		}
	}
}

func TestAnInputThatIncludesItselfMayBeEditedInPlace(t *testing.T) {
	text := []byte("#ifdef AGAIN\nlayout(local_size_x = ?) in;\n#else\n#define AGAIN\n#include \"a.comp\"\nvoid main() {}\n#endif\n")
	options := optionsFor(t, fstest.MapFS{"a.comp": {}})
	options.GLSL.Standard.Version = 450
	var c driver.Compiler
	at := slices.Index(text, '?')
	for _, text[at] = range []byte("1234") {
		result, err := c.Compile(t.Context(), options, driver.Text("a.comp", text))
		if err != nil || !strings.Contains(asm.Disassemble(result.Modules[0], asm.Style{}), "LocalSize "+string(text[at])) {
			t.Fatalf("the size is not %c: %v %v", text[at], err, result.Reports)
		}
	}
}

// faulty is a language whose front end panics.
type faulty struct{}

func (faulty) Name() string                                 { return "faulty" }
func (faulty) Claims(name string, _ bool) bool              { return name == "x.faulty" }
func (faulty) NewFrontEnd() front.FrontEnd                  { return faulty{} }
func (faulty) Check(context.Context, *front.Unit)           {}
func (faulty) Emit(context.Context, *front.Unit) *ir.Module { panic("broken") }

func TestAPanicIsAFaultAndTheCompilerGoesOn(t *testing.T) {
	options := optionsFor(t, nil)
	options.Languages = []front.Language{faulty{}}
	var c driver.Compiler
	_, err := c.Compile(t.Context(), options, driver.Text("x.faulty", nil))
	if fault, ok := errors.AsType[*driver.Fault](err); !ok || fault.Input != "x.faulty" {
		t.Errorf("got %v", err)
	}
	if _, err := c.Compile(t.Context(), options, driver.Text("a.vert", []byte(emptyShader))); err != nil {
		t.Error(err)
	}
}
