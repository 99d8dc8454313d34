package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

const scaleShader = `#version 450
layout(local_size_x = 2) in;
layout(constant_id = 0) const float BIAS = 0.0;
layout(binding = 0) buffer Data { float values[]; };
layout(binding = 1) uniform Params { float factor; } params;
void main() { values[gl_GlobalInvocationID.x] = values[gl_GlobalInvocationID.x] * params.factor + BIAS; }
`

const scaled = "{\n  \"Data\": {\"values\": [2.5, 4.5]}\n}\n"

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(testenv.Contents(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestRunBindsFromFlagsAndFilesAndSaves(t *testing.T) {
	inFolder(t, map[string]string{"scale.comp": scaleShader, "params.json": "\uFEFF{\"factor\": 2}\r\n"})
	if got := succeed(t, "run", "scale.comp", "--bind", "values=[1,2]", "--bind", "params=@params.json", "--spec", "BIAS=0.5"); got != scaled {
		t.Errorf("got %q", got)
	}
	succeed(t, "run", "scale.comp", "--bind", "0.0=zero:16", "--bind", "factor=0", "--spec", "0=3", "--groups", "2", "--save", "0.0=raw")
	succeed(t, "run", "scale.comp", "--bind", "Data=@raw", "--bind", "factor=2", "--save", "values=values.json")
	if got, _ := os.ReadFile("values.json"); string(got) != "[6, 6, 3, 3]\n" {
		t.Errorf("got %q", got)
	}
}

func TestRunExplainsBadInput(t *testing.T) {
	inFolder(t, map[string]string{
		"scale.comp": scaleShader, "bad.png": "not one",
		"spin.comp": "#version 450\nlayout(binding = 0) buffer B { int n; }; void main() { while (n == 0) {} }",
	})
	for want, flags := range map[string]string{
		"scale.comp: error: params (0.1) is not bound; it needs 4 bytes":   "",
		"error: invocation (1, 0, 0): index 1 is out of bounds for values": "--bind values=[1] --bind factor=1",
		"scale.comp:6:":                        "--bind values=[1] --bind factor=1",
		"did you mean values?":                 "--save valeus=out",
		"factor: it is bound more than once":   "--bind factor=1 --bind factor=2",
		"values: cannot read bad.png as a PNG": "--bind values=@bad.png",
		"the shader writes no picture":         "--bind values=[1,2] --bind factor=1 -o out.png",
		"expected X[,Y[,Z]]":                   "--groups 0",
		"unknown device":                       "--device gpu",
	} {
		refuse(t, want, append([]string{"run", "scale.comp"}, strings.Fields(flags)...)...)
	}
	refuse(t, "did not end within 20ms", "run", "spin.comp", "--bind", "n=0", "--timeout", "20ms")
	t.Setenv("PATH", "")
	refuse(t, "install it with: go install", "run", "scale.comp", "--device", "vulkan")
}

func TestRunReadsAndWritesPictures(t *testing.T) {
	const header = "#version 450\nlayout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;\n"
	inFolder(t, map[string]string{
		"ramp.frag":  header + "void main() { color = vec4(floor(2.0 * uv), 0, 1); }",
		"layer.frag": header + "layout(binding = 0) uniform sampler2DArray a; void main() { color = textureLod(a, vec3(uv, 1), 1); }",
	})
	succeed(t, "run", "ramp.frag", "--size", "2x2", "-o", "ramp.png")
	if got := color.NRGBAModel.Convert(readPicture(t, "ramp.png").At(1, 0)); got != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("the top right is %v", got)
	}
	got := succeed(t, "run", "layer.frag", "--bind", "a=@ramp.png", "--bind", "a=@ramp.png", "--image", `a={"levels": 2, "format": "rg32f"}`)
	if !strings.Contains(got, "[[0.5, 0.5, 0, 1]]") {
		t.Errorf("the mipmap is %s", got)
	}
}

func TestRunOnVulkanGoesThroughTheOtherProgram(t *testing.T) {
	testenv.Lavapipe(t)
	programs := t.TempDir()
	if output, err := exec.Command(testenv.Tool(t, "go"), "build", "-o", programs, "../goshade-vulkan").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("PATH", programs)
	inFolder(t, map[string]string{"scale.comp": scaleShader})
	args := []string{"run", "scale.comp", "--bind", "values=[1,2]", "--bind", "factor=2", "--spec", "BIAS=0.5", "--device"}
	if got := succeed(t, append(args, "vulkan")...); got != scaled {
		t.Errorf("got %q", got)
	}
	if got := succeed(t, "run", "--list-devices"); !strings.Contains(got, "vulkan:0  llvmpipe") {
		t.Errorf("the devices are %q", got)
	}
	refuse(t, `no Vulkan device is named "abacus"`, append(args, "vulkan:abacus")...)
	t.Setenv("VK_ICD_FILENAMES", filepath.Join(programs, "none.json"))
	refuse(t, "install a driver", append(args, "vulkan")...)
}

func TestRunShowsAShadertoyTheRightWayUp(t *testing.T) {
	inFolder(t, map[string]string{
		"ramp.glsl": "void mainImage(out vec4 c, vec2 p) { c = vec4(floor(2.0 * p.y / iResolution.y), iTime, 0, 0) + texture(iChannel1, p); }",
		"copy.glsl": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iChannelResolution[0].xy); }",
	})
	succeed(t, "run", "--shadertoy", "ramp.glsl", "--size", "1x2", "--bind", "iTime=1", "-o", "ramp.png")
	succeed(t, "run", "--shadertoy", "copy.glsl", "--size", "1x2", "--bind", "iChannel0=@ramp.png", "-o", "copy.png")
	for _, path := range []string{"ramp.png", "copy.png"} {
		for y, want := range []color.NRGBA{{R: 255, G: 255, A: 255}, {G: 255, A: 255}} {
			if got := color.NRGBAModel.Convert(readPicture(t, path).At(0, y)); got != want {
				t.Errorf("row %d of %s is %v, want %v", y, path, got, want)
			}
		}
	}
}
