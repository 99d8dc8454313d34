package spirv_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/goshade/goshade/spirv"
)

const bitCounter = `OpCapability Shader
	OpCapability Linkage
	OpMemoryModel Logical GLSL450
	OpDecorate %count LinkageAttributes "count" Export
	OpDecorate %mask SpecId 0
	%uint = OpTypeInt 32 0
	%mask = OpSpecConstant %uint 1
	%signature = OpTypeFunction %uint
	%count = OpFunction %uint None %signature
	%entry = OpLabel
	%bits = OpBitCount %uint %mask
	OpReturnValue %bits
	OpFunctionEnd`

func assembleBitCounter() *spirv.Module {
	module, err := spirv.Assemble(bitCounter, nil)
	if err != nil {
		log.Fatal(err)
	}
	return module
}

func ExampleModule_Optimize() {
	module := assembleBitCounter()
	options := &spirv.OptimizeOptions{Spec: map[string]any{"0": 0xff}, FreezeSpecs: true}
	if err := module.Optimize(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(module.String(), "OpReturnValue %uint_8"))
	// Output: true
}

func ExampleModule_Lower() {
	module := assembleBitCounter()
	if err := module.Lower("bitCount", "packing"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(module.String(), "OpBitCount"))
	// Output: false
}

func TestAFailedRewriteLeavesTheModuleAsItWas(t *testing.T) {
	module := assembleBitCounter()
	before := module.String()
	err := module.Optimize(t.Context(), &spirv.OptimizeOptions{Spec: map[string]any{"0": 5, "absent": 1}})
	if err == nil || module.Lower("nothing") == nil || module.String() != before {
		t.Errorf("%v\n%s", err, module)
	}
	if err := new(spirv.Module).Optimize(t.Context(), nil); !errors.As(err, new(*spirv.ValidationError)) {
		t.Errorf("an empty module gives %v", err)
	}
}
