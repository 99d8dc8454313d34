package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

func TestRunTellsTextFromBytes(t *testing.T) {
	inFolder(t, map[string]string{
		"scale.comp": scaleShader, "list": "[1, 2]\n", "wide": "\xff\xfe[\x001\x00,\x002\x00]\x00", "bytes": "\x00\x00\x80\x3f\x00\x00\x00\x40",
		"table": "1,2,3,40", "table.csv": "\xb5,2,3,40", "sprite": "GIF89a\x00\x00", "empty": "",
	})
	args := []string{"run", "scale.comp", "--bind", "factor=2", "--spec", "BIAS=0.5", "--bind"}
	for _, value := range []string{"@list", "@wide", "@bytes", "raw:bytes"} {
		if got := succeed(t, append(args, "values="+value)...); got != scaled {
			t.Errorf("%s: got %q", value, got)
		}
	}
	succeed(t, append(args, "values=raw:table")...)
	for file, want := range map[string]string{"table": "is text, but not JSON", "table.csv": "raw:table.csv", "sprite": "does not read", "empty": "is empty"} {
		refuse(t, want, append(args, "values=@"+file)...)
	}
	for flags, want := range map[string]string{
		"-o a.exr": "cannot write a.exr", "--save values=a.csv": "cannot write a.csv", "-o a.bin": "--save NAME=a.bin",
		"--save values=a --save Data=./a": "two results", "--spec BIAS=1": "set twice", `--bind params={"factor":1,"factor":2}`: "twice",
	} {
		refuse(t, want, slices.Concat(args, []string{"values=[1,2]"}, strings.Fields(flags))...)
	}
}

func writePicture(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var encoded bytes.Buffer
	if err := errors.Join(png.Encode(&encoded, picture), os.WriteFile(path, encoded.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestRunKeepsAPicturesDepth(t *testing.T) {
	const body = " s; void main() { imageStore(s, ivec2(0), imageLoad(s, ivec2(0))); }"
	inFolder(t, map[string]string{
		"r16ui.comp":   "#version 450\nlayout(binding = 0, r16ui) uniform uimage2D" + body,
		"rgba32f.comp": "#version 450\nlayout(binding = 0, rgba32f) uniform image2D" + body,
		"r8ui.comp":    "#version 450\nlayout(binding = 0, r8ui) uniform uimage2D" + body,
	})
	deep := image.NewGray16(image.Rect(0, 0, 1, 1))
	deep.SetGray16(0, 0, color.Gray16{Y: 40001})
	writePicture(t, "deep", deep)
	for _, shader := range []string{"r16ui.comp", "rgba32f.comp"} {
		succeed(t, "run", shader, "--bind", "s=@deep", "-o", "out.png")
		if got := color.Gray16Model.Convert(readPicture(t, "out.png").At(0, 0)); got != (color.Gray16{Y: 40001}) {
			t.Errorf("%s gives %v", shader, got)
		}
	}
	refuse(t, "40001 does not fit in the format r8ui", "run", "r8ui.comp", "--bind", "s=@deep")
	refuse(t, "write a PNG", "run", "r16ui.comp", "--bind", "s=@deep", "-o", "out.jpg")
	succeed(t, "run", "r8ui.comp", "--bind", `s={"texels": [128]}`, "-o", "out.jpg")
	if got := succeed(t, "run", "r8ui.comp", "--bind", "s=@out.jpg"); !strings.Contains(got, "[128]") {
		t.Errorf("the JPEG holds %s", got)
	}
}

func TestRunMergesImageSettingsUnderAnyName(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": `#version 450
layout(binding = 0) uniform sampler2D s[1]; layout(location = 0) out float o;
void main() { o = textureLod(s[0], vec2(1.1, 0), 0).r; }`})
	got := succeed(t, "run", "a.frag", "--bind", `s=[{"width": 2, "format": "r32f", "texels": [1, 5]}]`,
		"--image", `s={"sampler": {"wrapU": "clamp"}}`, "--image", `0.0={"sampler": {"filter": "nearest"}}`)
	if !strings.Contains(got, "[5]") {
		t.Errorf("got %s", got)
	}
}

func TestRunShowsAShadertoyOnePictureHoweverItIsBound(t *testing.T) {
	inFolder(t, map[string]string{
		"top.glsl":  "void mainImage(out vec4 c, vec2 p) { c = vec4(texture(iChannel0, vec2(0.5, 0.75)).r, iChannelResolution[0].y, 0, 1); }",
		"cube.glsl": "void mainImage(out vec4 c, vec2 p) { c = vec4(texture(iChannel0, vec3(1, .5, 0)).r, texture(iChannel0, vec3(-1, .5, 0)).r, 0, 1); }",
	})
	picture := image.NewGray(image.Rect(0, 0, 2, 2))
	picture.Pix = []byte{255, 255, 0, 0}
	writePicture(t, "a.png", picture)
	for _, bind := range []string{"iChannel0=@a.png", `iChannel0={"width": 1, "height": 2, "format": "r8", "texels": [1, 0]}`} {
		if got := succeed(t, "run", "--shadertoy", "top.glsl", "--bind", bind); !strings.Contains(got, "[[1, 2, 0, 1]]") {
			t.Errorf("%s gives %s", bind, got)
		}
	}
	cube := []string{"run", "--shadertoy", "-DSHADERTOY_CHANNEL0=samplerCube", "cube.glsl"}
	succeed(t, cube...)
	if got := succeed(t, append(cube, slices.Repeat([]string{"--bind", "iChannel0=@a.png"}, 6)...)...); !strings.Contains(got, "[[1, 1, 0, 1]]") {
		t.Errorf("the cube gives %s", got)
	}
}

func TestRunTracesOneInvocation(t *testing.T) {
	inFolder(t, map[string]string{"scale.comp": scaleShader})
	args := []string{"run", "scale.comp", "--bind", "values=[1,2]", "--bind", "factor=3", "--trace"}
	if got := succeed(t, append(args, "1")...); got != "scale.comp:6: values = 6;\n" {
		t.Errorf("got %q", got)
	}
	refuse(t, "there is no invocation (2, 0, 0)", append(args, "2")...)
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
