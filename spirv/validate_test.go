package spirv_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/goshade/goshade/spirv"
)

const sizelessShader = `; Version: 1.0
	OpCapability Shader
	OpMemoryModel Logical GLSL450
	OpEntryPoint GLCompute %main "main"
	OpName %main "main"
	%void = OpTypeVoid
	%fn = OpTypeFunction %void
	%main = OpFunction %void None %fn
	%entry = OpLabel
	OpReturn
	OpFunctionEnd`

func ExampleModule_Validate() {
	module, _ := spirv.Assemble(sizelessShader, nil)
	fmt.Println(module.Validate(nil))
	fmt.Println(module.Validate(&spirv.ValidateOptions{TargetEnv: "vulkan1.0"}))
	// Output:
	// <nil>
	// in Vulkan, a compute, task or mesh shader needs LocalSize, LocalSizeId or the built-in WorkgroupSize
	//     OpEntryPoint GLCompute %main "main"
}

func TestValidateTellsBadOptionsFromBadModules(t *testing.T) {
	module, _ := spirv.Assemble(sizelessShader, nil)
	for env, wantFault := range map[string]bool{"vulkan1.3": true, "metal": false} {
		err := module.Validate(&spirv.ValidateOptions{TargetEnv: env})
		if _, isFault := errors.AsType[*spirv.ValidationError](err); err == nil || isFault != wantFault {
			t.Errorf("%s: got %v", env, err)
		}
	}
}
