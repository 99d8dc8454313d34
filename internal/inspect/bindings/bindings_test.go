package bindings_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/internal/inspect/bindings"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

// generate returns the bindings of a shader, after checking that they are formatted and that Go accepts them.
func generate(t *testing.T, name, source string) string {
	t.Helper()
	compiled, err := goshade.Compile(t.Context(), name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.2"})
	if err != nil {
		t.Fatal(err)
	}
	text, err := bindings.Generate("main", []bindings.Shader{{Name: strings.TrimSuffix(name, ".comp"), Module: (*ir.Handle)(compiled.Module).Module()}})
	if err != nil {
		t.Fatal(err)
	}
	if formatted, _ := format.Source(text); !bytes.Equal(formatted, text) {
		t.Error("gofmt would change the bindings")
	}
	if err := typeCheck(text, "amd64"); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return string(text)
}

type onlyUnsafe struct{}

func (onlyUnsafe) Import(path string) (*types.Package, error) {
	if path != "unsafe" {
		return nil, errors.ErrUnsupported
	}
	return types.Unsafe, nil
}

func typeCheck(source []byte, architecture string) error {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "bindings.go", source, 0)
	if err == nil {
		config := types.Config{Importer: onlyUnsafe{}, Sizes: types.SizesFor("gc", architecture)}
		_, err = config.Check("main", fset, []*ast.File{file}, nil)
	}
	return err
}

func wantLines(t *testing.T, text string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), line) {
			t.Errorf("no %q in:\n%s", line, strings.Split(text, "[]uint32{")[0])
		}
	}
}

func TestEveryMemberArrivesInEveryLayout(t *testing.T) {
	source, _ := os.ReadFile("testdata/layouts.comp")
	filler, _ := os.ReadFile("testdata/fill.go")
	command := exec.Command(testenv.Tool(t, "go"), "run", "bindings.go", "fill.go")
	command.Dir, command.Stderr = t.TempDir(), os.Stderr
	var filled struct {
		Words   []uint32
		Count   int
		Buffers [3][]byte
		Seen    []byte
	}
	err := errors.Join(os.WriteFile(filepath.Join(command.Dir, "fill.go"), filler, 0o666),
		os.WriteFile(filepath.Join(command.Dir, "bindings.go"), []byte(generate(t, "layouts.comp", string(source))), 0o666))
	output, runErr := command.Output()
	if err = errors.Join(err, runErr, json.Unmarshal(output, &filled)); err != nil {
		t.Fatal(err)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, filled.Words)
	module, err := spirv.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	check := func(t *testing.T, device *run.Device) {
		var seen []float32
		result, err := device.Run(t.Context(), run.Job{Module: module, Bind: map[string]any{
			"0.0": filled.Buffers[0], "0.1": filled.Buffers[1], "0.2": filled.Buffers[2], "1.0": filled.Seen,
		}})
		if err != nil || result.Read("seen", &seen) != nil || len(seen) != filled.Count || filled.Count < 200 {
			t.Fatalf("the shader saw %d of %d members; error %v", len(seen), filled.Count, err)
		}
		for i, number := range seen {
			if number != float32(i+1) {
				t.Errorf("member %d arrived as %v", i+1, number)
			}
		}
	}
	devices.Each(t, check)
}

func TestAChangedStructDoesNotCompile(t *testing.T) {
	text := generate(t, "a.comp", "#version 450\nlayout(local_size_x = 1) in; layout(binding = 0) buffer B { float x; double y; };\nvoid main() { y = x; }")
	wantLines(t, text, "func (AB) ShaderLayout() {}")
	if err := typeCheck([]byte(text), "386"); err != nil {
		t.Errorf("on a 32-bit host: %v", err)
	}
	for _, padding := range []string{"[0]byte", "[12]byte"} {
		if typeCheck([]byte(strings.Replace(text, "[4]byte", padding, 1)), "386") == nil {
			t.Errorf("the padding %s passes the checks", padding)
		}
	}
}

func TestConstantsNameWhatTheHostMustMatch(t *testing.T) {
	wantLines(t, generate(t, "2d-blur.comp", `#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8, local_size_y_id = 5) in;
layout(constant_id = 2) const float blur_radius = 1;
layout(set = 1, binding = 3) uniform sampler2D inputs[4];
layout(buffer_reference) buffer Node { Node next; float type; };
layout(push_constant) uniform Push { layout(offset = 16) Node first; float bytes; float Bytes; };
void main() { first.next.type = textureLod(inputs[1], vec2(bytes), blur_radius).x; }`),
		"X2dBlurInputsSet = 1", "X2dBlurInputsBinding = 3", "X2dBlurInputsCount = 4", "X2dBlurBlurRadiusID = 2",
		"X2dBlurWorkgroupSizeX = 8", "X2dBlurWorkgroupSizeY = 1 // unless it is specialized",
		"type X2dBlurPush struct { _ [16]byte First uint64", "Bytes2 float32", "Bytes3 float32", "type X2dBlurNode struct { Next uint64")
}

func TestVertexLayoutCoversEveryLocation(t *testing.T) {
	wantLines(t, generate(t, "mesh.vert", `#version 450
layout(location = 4) in mat2 basis;
layout(location = 0) in vec3 inPosition;
layout(location = 1) in ivec2 pair;
layout(location = 1, component = 3) in int last;
layout(location = 2) in dvec3 wide;
layout(location = 6) out vec2 uv;
void main() { uv = basis * inPosition.xy * float(pair.x + last + wide.x); }`),
		"MeshVertInPositionLocation = 0", "MeshVertInBasisLocation = 4", "MeshVertOutUvLocation = 6", "MeshVertVertexStride = 72",
		"{Location: 0, Format: 106, Offset: 0}, // VK_FORMAT_R32G32B32_SFLOAT {Location: 1, Format: 108, Offset: 12}, // VK_FORMAT_R32G32B32A32_SINT",
		"{Location: 2, Format: 118, Offset: 32}", "{Location: 4, Format: 103, Offset: 56}", "{Location: 5, Format: 103, Offset: 64}",
		"Pair [2]int32 // ivec2 _ [4]byte Last int32")
}

func TestInputsThatInterleaveLocationsAreRefused(t *testing.T) {
	compiled, err := goshade.Compile(t.Context(), "a.vert", []byte(`#version 450
layout(location = 0) in float a[2];
layout(location = 0, component = 1) in vec2 b;
void main() { gl_Position = vec4(a[0], a[1], b); }`), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = bindings.Generate("main", []bindings.Shader{{Name: "a", Module: (*ir.Handle)(compiled.Module).Module()}})
	if err == nil || !strings.Contains(err.Error(), "the input b cannot be described") {
		t.Errorf("got %v", err)
	}
}
