package glsl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

const lighting = `#version 450
struct Light { vec3 direction; float weights[2]; };
layout(binding = 0) uniform Scene { mat4 view; Light sun; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
const float pi = 3.14;
float total;
float shade(float angle, inout int steps, Light light) {
	const int count = 2;
	for (int i = 0; i < count; i++) {
		float term = angle * pi * light.weights[i];
		steps += int(term);
	}
	return angle + 1.0;
}
void main() {
	int steps = int(uv.y);
	if (uv.x > 0.0) {
		float steps2 = shade(uv.x, steps, scene.sun);
		color = scene.view * vec4(steps2);
	} else {
		uvec2 cell = uvec2(uv);
		color = texture(albedo, vec2(cell));
	}
	total = color.x;
}
`

const counting = `#version 450
layout(binding = 0) buffer Counts { uint sum; uint items[]; } counts;
shared uint tile[8];
void add(uint n, out bool odd) {
	odd = (n & 1u) != 0u;
	atomicAdd(counts.sum, n);
}
void main() {
	bool odd;
	uint left = counts.items[0];
	while (left > 0u) {
		add(tile[left], odd);
		left--;
	}
	switch (left) {
	case 0u:
		tile[0] = 1u;
		break;
	default:
		tile[1] = 2u;
	}
}
`

// A describer spells a module's debug information, one fact to a string.
type describer struct{ *ir.Module }

func (d describer) operand(id ir.ID, n int) ir.ID { return d.Arg(id, 2+n) }
func (d describer) name(id ir.ID) string          { return d.Text(d.operand(id, 0), 0) }
func (d describer) number(id ir.ID, n int) ir.Word {
	return d.Arg(d.operand(id, n), 0)
}

func (d describer) types(ids []ir.ID) string {
	var parts []string
	for _, id := range ids {
		parts = append(parts, d.typ(id))
	}
	return strings.Join(parts, ", ")
}

func (d describer) typ(id ir.ID) string {
	switch op, ok := d.DebugOp(id); {
	case !ok:
		return "void"
	case op == grammar.ShaderDebugTypeVector || op == grammar.ShaderDebugTypeMatrix:
		return fmt.Sprintf("%sx%d", d.typ(d.operand(id, 0)), d.number(id, 1))
	case op == grammar.ShaderDebugTypeArray:
		return fmt.Sprintf("%s[%d]", d.typ(d.operand(id, 0)), d.number(id, 1))
	case op == grammar.ShaderDebugTypePointer && grammar.StorageClass(d.number(id, 1)) == grammar.StorageClassPhysicalStorageBuffer:
		return "*" + d.typ(d.operand(id, 0))
	case op == grammar.ShaderDebugTypePointer:
		return d.typ(d.operand(id, 0))
	case op == grammar.ShaderDebugTypeFunction:
		return fmt.Sprintf("(%s) %s", d.types(d.Args(id)[4:]), d.typ(d.operand(id, 1)))
	case op == grammar.ShaderDebugTypeMember:
		return d.name(id) + " " + d.typ(d.operand(id, 1))
	case op == grammar.ShaderDebugTypeComposite && len(d.Args(id)) > 11:
		return fmt.Sprintf("%s{%s}", d.name(id), d.types(d.Args(id)[11:]))
	}
	return d.name(id)
}

// scope names a function, or a lexical block by its function and the lines of the blocks on the way.
func (d describer) scope(id ir.ID, withBlocks bool) string {
	if op, _ := d.DebugOp(id); op != grammar.ShaderDebugLexicalBlock {
		return d.name(id)
	}
	outer := d.scope(d.operand(id, 3), withBlocks)
	if withBlocks {
		outer += fmt.Sprint("/", d.number(id, 1))
	}
	return outer
}

func describe(t *testing.T, binary []byte, inDetail bool) (facts []string) {
	t.Helper()
	m, err := ir.Decode(binary)
	if err != nil {
		t.Fatal(err)
	}
	d := describer{m}
	for id := range m.All() {
		declaration := func() string {
			return fmt.Sprintf("%s %s on line %d", d.name(id), d.typ(d.operand(id, 1)), d.number(id, 3))
		}
		switch op, ok := m.DebugOp(id); {
		case !ok:
		case op == grammar.ShaderDebugFunction:
			facts = append(facts, "function "+declaration())
		case op == grammar.ShaderDebugGlobalVariable:
			facts = append(facts, "global "+declaration())
		case op == grammar.ShaderDebugLocalVariable && len(m.Args(id)) > 9:
			facts = append(facts, fmt.Sprintf("parameter %d of %s: %s", d.number(id, 7), d.scope(d.operand(id, 5), false), declaration()))
		case op == grammar.ShaderDebugLocalVariable:
			facts = append(facts, fmt.Sprintf("local of %s: %s", d.scope(d.operand(id, 5), inDetail), declaration()))
		case op == grammar.ShaderDebugLine && inDetail:
			facts = append(facts, fmt.Sprintf("%s:%d:%d", d.name(d.operand(id, 0)), d.number(id, 1), d.number(id, 3)))
		case op == grammar.ShaderDebugLine:
			facts = append(facts, fmt.Sprint("line ", d.number(id, 1)))
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

func compileDescribed(t *testing.T, name, source string, options goshade.Options) (*goshade.Result, []byte) {
	t.Helper()
	options.DebugInfo = goshade.DebugInfoWithSource
	result, err := goshade.Compile(t.Context(), name, []byte(source), &options)
	if err != nil {
		t.Fatal(err)
	}
	binary, err := result.Module.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return result, binary
}

func TestDebugInfoDescribesWhatGlslangDoes(t *testing.T) {
	for name, source := range map[string]string{"lighting.frag": lighting, "counting.comp": counting} {
		path := filepath.Join(t.TempDir(), name)
		testenv.RunPeer(t, []byte(source), "glslang", "--stdin", "-S", filepath.Ext(name)[1:], "-V", "-gVS", "-o", path)
		theirs, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, ours := compileDescribed(t, name, source, goshade.Options{})
		got, want := describe(t, ours, false), describe(t, theirs, false)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s\nand glslang has\n%s", name, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

var described = []struct {
	name, source string
	facts        []string
}{
	{"scopes and columns", lighting, []string{"local of shade: count int on line 10", "local of shade/11: i int on line 11",
		"local of main/19: steps2 float on line 20", "local of main/22: cell uintx2 on line 23", "test.frag:20:18", "test.frag:27:1"}},
	{"a name that hides another", "#version 450\nvoid main() {\nint a = 1;\n{ float a = 2.0; }\nswitch (a) { case 1: bool a; } }",
		[]string{"local of main: a int on line 3", "local of main/4: a float on line 4", "local of main/5: a bool on line 5"}},
	{"a block that points to its own kind", `#version 450
		#extension GL_EXT_buffer_reference : require
		layout(buffer_reference) buffer Node { Node next; bool last; }; layout(push_constant) uniform P { Node head; } p; void main() {}`,
		[]string{"global p P{head *Node{next *Node, last bool}} on line 3"}},
	{"what is not used", "#version 450\nconst double d = 1.0; dvec2 g;\nvoid main() { mat2x3 m; }",
		[]string{"global d double on line 2", "global g doublex2 on line 2", "local of main: m floatx3x2 on line 3"}},
	{"renumbered lines", "#version 450\nvoid main() {\n#line 100\nint a = 1;\n#line 1\n                     int b = a; }",
		[]string{"local of main: a int on line 100", "test.frag:1:26"}},
}

func TestDebugInfoFollowsTheSource(t *testing.T) {
	for _, c := range described {
		_, binary := compileDescribed(t, "test.frag", c.source, goshade.Options{})
		facts := describe(t, binary, true)
		for _, fact := range c.facts {
			if !slices.Contains(facts, fact) {
				t.Errorf("%s: %q is not among\n%s", c.name, fact, strings.Join(facts, "\n"))
			}
		}
	}
}

func TestSpirvValAcceptsTheDebugInfo(t *testing.T) {
	testenv.Peer(t, "spirv-val")
	for _, c := range described {
		result, _ := compileDescribed(t, "test.frag", c.source, goshade.Options{})
		spirvVal(t, result, "")
	}
	for _, m := range slices.Concat(modules, heaps) {
		result, _ := compileDescribed(t, "test."+m.stage, complete(m.source), m.options)
		spirvVal(t, result, m.options.TargetEnv)
	}
}

func TestDebugInfoChangesNoCodeAndNoCapability(t *testing.T) {
	outline := func(binary []byte) (ops []grammar.Op) {
		m, err := ir.Decode(binary)
		if err != nil {
			t.Fatal(err)
		}
		ops = append(ops, grammar.Op(len(m.Sections[ir.Capabilities])))
		for _, f := range m.Functions {
			for _, block := range f.Blocks {
				for _, id := range slices.DeleteFunc(block.Insts, m.IsDebugInfo) {
					ops = append(ops, m.Op(id))
				}
			}
		}
		return ops
	}
	cases := []moduleCase{{stage: "frag", source: lighting}, {stage: "comp", source: counting}, {stage: "frag", source: described[3].source}}
	for _, m := range slices.Concat(cases, modules, asWithGlslc, qualifiedMemory, heaps) {
		_, with := compileDescribed(t, "test."+m.stage, complete(m.source), m.options)
		result, _ := goshade.Compile(t.Context(), "test."+m.stage, []byte(complete(m.source)), &m.options)
		if without, _ := result.Module.Encode(); !slices.Equal(outline(with), outline(without)) {
			t.Errorf("the code differs for\n%s", m.source)
		}
	}
}

func TestValuesAreNamedOnRequest(t *testing.T) {
	const source = "#version 450\nfloat f(float x) { float square = x * x, copy = square, same = x, one = 1.0; return copy + same + one; } void main() { f(1.0); }"
	var compiler driver.Compiler
	env, _ := target.Parse("vulkan1.0")
	result, err := compiler.Compile(t.Context(), &driver.Options{Options: front.Options{Target: env, NameValues: true}}, driver.Text("a.frag", []byte(source)))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	m := result.Modules[0]
	for id := range m.All() {
		if m.Op(id) == grammar.OpName {
			names = append(names, m.Text(id, 1))
		}
	}
	if want := []string{"main", "f", "x", "square"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}
