package dropin

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
)

const emptyShader = "#version 450\nvoid main() {}\n"

var flagSubjects = map[string]string{
	"src/a.vert": `#version 450
#extension GL_GOOGLE_include_directive : enable
#include "near.h"
#ifdef FAR
#include "far.h"
#endif
layout(location = 0) in vec4 v;
layout(location = PLACE) out vec4 o;
void main() { o = clamp(min(v, v.yzwx), 0.0, max(v.x, v.y)); gl_Position = v; }
`,
	"src/near.h": "#ifndef PLACE\n#define PLACE 1\n#endif\n",
	"lib/far.h":  "layout(location = 9) out float far;\n",
	"src/auto.frag": `#version 450
uniform sampler s; uniform texture2D t; layout(r32f) uniform image2D i; uniform sampler2D combined;
uniform U { float x; } u; buffer B { float y; } b; layout(binding = 1) uniform Idle { float z; } idle;
in vec2 uv; out vec4 o;
void main() { o = texture(sampler2D(t, s), uv) + texture(combined, uv) + imageLoad(i, ivec2(0)) + u.x + b.y; }
`,
	"src/limit.frag":  "#version 450\nlayout(location = gl_MaxDrawBuffers - 1) out vec4 o;\nvoid main() { o = vec4(1); }\n",
	"src/two.vert":    "#version 450\nlayout(location = 0) flat out int unread; layout(location = 4) out vec4 read;\nvoid main() { unread = 1; read = vec4(unread); }\n",
	"src/reads.frag":  "#version 450\nlayout(location = 4) in vec4 read; layout(location = 0) out vec4 o;\nvoid main() { o = read; }\n",
	"limits.conf":     "MaxDrawBuffers 5\nMaxLights 1\n",
	"src/plain.glsl":  emptyShader,
	"src/b.frag.glsl": emptyShader,
	"src/warns.vert":  "#version 450\n#extension GL_none : enable\nvoid main() {}\n",
	"src/old.frag":    "#version 120\nuniform vec4 tint;\nvoid main() { gl_FragColor = tint; }\n",
	"src/bad.frag":    "#version 120\nvoid main() { gl_FragColor = 1; }\n",
	"src/loose.frag":  "#version 450\nuniform vec4 tint;\nlayout(location = 0) out vec4 o;\nvoid main() { o = tint; }\n",
}

const autoFlags = "src/auto.frag -fauto-bind-uniforms -fauto-map-locations "

func TestFlagsDoWhatGlslcsDo(t *testing.T) {
	compareWithPeer(t, "glslc", "", []string{
		"src/a.vert", "-c src/a.vert src/limit.frag", "-S src/a.vert", "src/a.vert -o x.bin", "src/a.vert src/limit.frag", "-x glsl src/a.vert",
		"-E src/a.vert", "-E -DPLACE=3 src/a.vert -o x.txt", "-DPLACE=3 -DFAR -I lib src/a.vert", "-DFAR src/a.vert",
		"-c -fshader-stage=compute src/plain.glsl", "src/plain.glsl", "-w -std=460core src/a.vert", "-std=310es -Werror src/a.vert",
		"src/warns.vert", "-w src/warns.vert", "-Werror src/warns.vert", "-Werror -w src/warns.vert",
		"--target-env=vulkan1.1 src/a.vert", "--target-env=vulkan1.3 src/a.vert", "--target-env=opengl src/limit.frag", "--target-spv=spv1.4 src/a.vert",
		"-M src/a.vert", "-MM src/a.vert -MT other", "-MD -c src/a.vert", "-MD -MF x.d -MT other src/a.vert", "-MD -S src/a.vert", "-MF x.d src/a.vert",
		"-mfmt=c src/a.vert", "-mfmt=num src/a.vert", "-mfmt=bin src/a.vert", "-mfmt=c -S src/a.vert",
		"-g src/a.vert", "-O -g src/a.vert", "-O0 src/a.vert", "-Os -g src/a.vert", "-fnan-clamp src/a.vert", "-finvert-y src/a.vert", "-fentry-point=other src/a.vert",
		"src/auto.frag", autoFlags, autoFlags + "-O -g -fpreserve-bindings", autoFlags + "-fauto-combined-image-sampler",
		autoFlags + "-fsampler-binding-base 10 -ftexture-binding-base frag 20 -fimage-binding-base 30 -fssbo-binding-base vert 40",
		autoFlags + "-fubo-binding-base 50 -fssbo-binding-base 60 -fuav-binding-base 70", autoFlags + "-fcbuffer-binding-base 50",
		"-fmax-id-bound=5000000 src/a.vert", "-flimit-file limits.conf src/limit.frag", "-flimit=MaxDrawBuffers\t3 src/limit.frag", "-flimit=MaxNothing\t3 src/limit.frag",
	})
}

func TestEveryLimitOfGlslcIsKnown(t *testing.T) {
	ours := runTool(t, filepath.Join(tools, "glslc"), "--show-limits")
	for line := range strings.Lines(string(testenv.RunPeer(t, nil, "glslc", "--show-limits"))) {
		if !strings.Contains(ours, line) {
			t.Errorf("goshade lacks %s", line)
		}
	}
}

func TestFlagsDoWhatGlslangValidatorsDo(t *testing.T) {
	compareWithPeer(t, "glslangValidator", "--quiet ", []string{
		"-V src/a.vert", "-G src/limit.frag", "-V src/a.vert -o x.bin", "-V src/b.frag.glsl", "-V -S comp src/plain.glsl", "-V src/plain.glsl",
		"-V -DPLACE=3 -DFAR -Ilib src/a.vert", "-V -DFAR -UFAR src/a.vert", "-V -e other --sep main src/a.vert", "-V -e main src/a.vert",
		"-V -x src/a.vert -o x.h", "-V --vn words src/a.vert -o x.h", "-V --depfile x.d src/a.vert", "-V -g src/a.vert", "-V -Os -g src/a.vert",
		"--target-env vulkan1.2 src/a.vert", "--target-env vulkan1.1 --target-env spirv1.4 src/a.vert", "-V -l src/a.vert src/limit.frag",
		"-V --amb --aml --sub 5 src/auto.frag", "-V -R --amb src/loose.frag", "-V --iy --nan-clamp src/a.vert",
		"-V --amb --aml --stb 10 --scsb 20 --SHIFT-UBO-Binding frag 30 0 40 1 --sbb 50 1 --suavb 60 src/auto.frag", "-V --stb 1 2 3 src/a.vert",
		"-V --amb --aml --nsf --ku --relax-set-binding-limits --spirv-val --absolute-path src/auto.frag", "-V --spirv-dis src/a.vert",
		"-V --validate-io src/a.vert src/limit.frag", "-V --validate-io src/a.vert src/reads.frag", "-V --lto src/two.vert src/reads.frag",
		"src/old.frag", "src/bad.frag", "src/old.frag -o x.bin", "-dumpversion",
	})
}

// compareWithPeer runs each command line with both programs, and compares what they print and the files they make.
func compareWithPeer(t *testing.T, name, common string, commands []string) {
	peer := testenv.Peer(t, name)
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			args := strings.FieldsFunc(common+command, func(c rune) bool { return c == ' ' })
			if ours, theirs := effects(t, filepath.Join(tools, name), args), effects(t, peer, args); ours != theirs {
				t.Errorf("goshade:\n%s\npeer:\n%s", ours, theirs)
			}
		})
	}
}

// effects describes a run by what any right compiler must share.
func effects(t *testing.T, program string, args []string) string {
	folder, given := t.TempDir(), fstest.MapFS{}
	for name, text := range flagSubjects {
		given[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, given); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	run := exec.Command(program, args...)
	run.Dir, run.Stderr = folder, &stderr
	stdout, err := run.Output()
	if err != nil {
		return "refused"
	}
	text := "stdout: " + essence(string(stdout))
	made, _ := os.ReadDir(folder)
	for _, entry := range made {
		if name := entry.Name(); !entry.IsDir() && given[name] == nil {
			text += "\n" + name + ": " + essence(testenv.Contents(t, filepath.Join(folder, name)))
		}
	}
	if stderr.Len() > 0 {
		text += "\na warning"
	}
	return text
}

var (
	telling = regexp.MustCompile(`Version: \S+|OpEntryPoint \w+ \S+ "\w+"|Origin\w+|OpSource \w+ \d+|OpString "src.*"|OpLine|OpFNegate|` +
		`OpDecorate %[a-z]\w* (Binding|DescriptorSet|Location) \d+| [FN](Min|Max|Clamp) |OpTypeSampler`)
	hexWords  = regexp.MustCompile(`(?s)0x07230203,0x\w{8},.*0x00010038`)
	lineMarks = regexp.MustCompile(`(?m)^#(line|extension GL_GOOGLE).*|^\t// .*|\s`)
	entryID   = regexp.MustCompile(`%\w+ "`)
)

func essence(output string) string {
	if module, err := ir.Decode([]byte(output)); err == nil {
		output = asm.Disassemble(module, asm.Style{})
	}
	if !strings.HasPrefix(output, "; SPIR-V") {
		return lineMarks.ReplaceAllString(hexWords.ReplaceAllString(output, "WORDS"), "")
	}
	facts := telling.FindAllString(output, -1)
	slices.Sort(facts)
	return entryID.ReplaceAllString(strings.Join(slices.Compact(facts), "; "), `"`)
}
