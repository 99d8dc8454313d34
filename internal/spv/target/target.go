// Package target names the environments that a module can be made for.
package target

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// API is the client that will consume a module.
type API uint8

// The clients. Universal applies the rules of SPIR-V alone.
const (
	Universal API = iota
	Vulkan
	OpenGL
	OpenCL
)

// Env is a client, its version, and the newest SPIR-V that it takes.
type Env struct {
	API     API
	Version uint8 // of the client, times ten: 12 is 1.2
	SPIRV   grammar.Version
}

// The environments that apply when none is named.
var (
	Vulkan10 = Env{Vulkan, 10, grammar.V1_0}              // for compiling
	Any      = Env{API: Universal, SPIRV: grammar.Latest} // for reading modules
)

var named = [...]struct {
	name string
	env  Env
}{
	{"vulkan1.0", Env{Vulkan, 10, grammar.V1_0}},
	{"vulkan1.1", Env{Vulkan, 11, grammar.V1_3}},
	{"vulkan1.1spv1.4", Env{Vulkan, 11, grammar.V1_4}},
	{"vulkan1.2", Env{Vulkan, 12, grammar.V1_5}},
	{"vulkan1.3", Env{Vulkan, 13, grammar.V1_6}},
	{"vulkan1.4", Env{Vulkan, 14, grammar.V1_6}},
	{"vulkan", Env{Vulkan, 10, grammar.V1_0}},
	{"opengl4.5", Env{OpenGL, 45, grammar.V1_0}},
	{"opengl", Env{OpenGL, 45, grammar.V1_0}},
	{"opengl4.0", Env{OpenGL, 40, grammar.V1_0}},
	{"opengl4.1", Env{OpenGL, 41, grammar.V1_0}},
	{"opengl4.2", Env{OpenGL, 42, grammar.V1_0}},
	{"opengl4.3", Env{OpenGL, 43, grammar.V1_0}},
	{"opencl1.2", Env{OpenCL, 12, grammar.V1_0}},
	{"opencl2.0", Env{OpenCL, 20, grammar.V1_0}},
	{"opencl2.1", Env{OpenCL, 21, grammar.V1_0}},
	{"opencl2.2", Env{OpenCL, 22, grammar.V1_2}},
}

// Parse reads a name such as "vulkan1.2", "opengl" or "spv1.4".
func Parse(name string) (Env, bool) {
	for _, row := range named {
		if row.name == name {
			return row.env, true
		}
	}
	version, ok := ParseSPIRV(name)
	return Env{SPIRV: version}, ok
}

// ParseSPIRV reads a name such as "spv1.4".
func ParseSPIRV(name string) (grammar.Version, bool) {
	minor, found := strings.CutPrefix(name, "spv1.")
	if !found || len(minor) != 1 || minor[0] < '0' {
		return 0, false
	}
	version := grammar.V1_0 + grammar.Version(minor[0]-'0')<<8
	return version, version <= grammar.Latest
}

func (e Env) String() string {
	if e.API == Universal {
		return "spv" + e.SPIRV.String()
	}
	client := [...]string{Vulkan: "vulkan", OpenGL: "opengl", OpenCL: "opencl"}[e.API]
	return client + strconv.Itoa(int(e.Version/10)) + "." + strconv.Itoa(int(e.Version%10))
}
