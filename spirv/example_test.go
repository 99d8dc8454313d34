package spirv_test

import (
	"fmt"
	"log"

	"github.com/goshade/goshade/spirv"
)

// squareRoots replaces each float of a buffer by its square root.
func squareRoots() (*spirv.Module, error) {
	b := spirv.NewBuilder(spirv.Version1_3)
	f32, u32 := b.TypeFloat(32), b.TypeInt(32, 0)

	block := b.TypeStruct(b.TypeRuntimeArray(f32, spirv.DecorationArrayStride(4))).
		Decorate(spirv.DecorationBlock()).DecorateMember(0, spirv.DecorationOffset(0))
	data := b.Var(spirv.StorageClassStorageBuffer, block).Named("data").
		Decorate(spirv.DecorationDescriptorSet(0), spirv.DecorationBinding(0))
	id := b.Var(spirv.StorageClassInput, b.TypeVector(u32, 3)).
		Decorate(spirv.DecorationBuiltIn(spirv.BuiltInGlobalInvocationId))

	main := b.Func(b.TypeVoid()).Define(func([]spirv.Value) {
		i := id.Load().Extract(0).Named("i")
		b.If(b.ULessThan(b.TypeBool(), i, b.ArrayLength(u32, data, 0)), func() {
			element := data.Access(b.Uint(0), i)
			element.Store(b.GLSL().Sqrt(f32, element.Load()))
		})
	})
	return b.EntryPoint(spirv.ExecutionModelGLCompute, main, "main").
		ExecutionMode(main, spirv.ExecutionModeLocalSize(64, 1, 1)).
		Finish()
}

// cutOut samples a texture, and discards the fragments that are mostly clear.
func cutOut() (*spirv.Module, error) {
	b := spirv.NewBuilder(spirv.Version1_0)
	f32 := b.TypeFloat(32)
	vec4 := b.TypeVector(f32, 4)

	image := b.TypeImage(f32, spirv.Dim2D, 0, 0, 0, 1, spirv.ImageFormatUnknown)
	texture := b.Var(spirv.StorageClassUniformConstant, b.TypeSampledImage(image)).
		Decorate(spirv.DecorationDescriptorSet(0), spirv.DecorationBinding(1))
	uv := b.Var(spirv.StorageClassInput, b.TypeVector(f32, 2)).Decorate(spirv.DecorationLocation(0))
	color := b.Var(spirv.StorageClassOutput, vec4).Decorate(spirv.DecorationLocation(0))

	main := b.Func(b.TypeVoid()).Define(func([]spirv.Value) {
		texel := b.ImageSampleImplicitLod(vec4, texture.Load(), uv.Load(), spirv.ImageOperandsBias(b.Float(-1)))
		b.If(b.FOrdLessThan(b.TypeBool(), texel.Extract(3), b.Float(0.5)), func() { b.Kill() })
		color.Store(texel)
	})
	return b.EntryPoint(spirv.ExecutionModelFragment, main, "main").
		ExecutionMode(main, spirv.ExecutionModeOriginUpperLeft()).
		Finish()
}

// saxpy is the OpenCL kernel y[i] = a*x[i] + y[i].
func saxpy() (*spirv.Module, error) {
	b := spirv.NewBuilder(spirv.Version1_0)
	f32 := b.TypeFloat(32)
	floats := b.TypePointer(spirv.StorageClassCrossWorkgroup, f32)
	id := b.Var(spirv.StorageClassInput, b.TypeVector(b.TypeInt(64, 0), 3)).
		Decorate(spirv.DecorationBuiltIn(spirv.BuiltInGlobalInvocationId))

	kernel := b.Func(b.TypeVoid(), f32, floats, floats).Define(func(args []spirv.Value) {
		i := id.Load().Extract(0)
		x, y := b.InBoundsPtrAccessChain(floats, args[1], i), b.InBoundsPtrAccessChain(floats, args[2], i)
		y.Store(b.OpenCL().Fma(f32, args[0], x.Load(), y.Load()), spirv.MemoryAccessAligned(4))
	})
	return b.EntryPoint(spirv.ExecutionModelKernel, kernel, "saxpy").Finish()
}

// rebind moves every descriptor of one set to another.
func rebind(module *spirv.Module, from, to uint32) (*spirv.Module, error) {
	b := spirv.Edit(module)
	for _, v := range b.Globals() {
		if set, ok := v.Decoration(spirv.DecorationKindDescriptorSet); ok && set == from {
			v.Decorate(spirv.DecorationDescriptorSet(to))
		}
	}
	return b.Finish()
}

// fasterRoots replaces each sqrt(x) by x * inversesqrt(x).
func fasterRoots(module *spirv.Module) (*spirv.Module, error) {
	b := spirv.Edit(module)
	for _, v := range b.Instructions() {
		if v.GLSLOp() == spirv.GLSLSqrt {
			x := v.Operands()[1]
			v.ReplaceUses(b.Before(v).FMul(v.Type(), x, b.GLSL().InverseSqrt(v.Type(), x)))
			v.Remove()
		}
	}
	return b.Finish()
}

func ExampleBuilder() {
	b := spirv.NewBuilder(spirv.Version1_0)
	f64 := b.TypeFloat(64)
	b.Func(f64, f64).Named("twice").
		Decorate(spirv.DecorationLinkageAttributes("twice", spirv.LinkageTypeExport)).
		Define(func(args []spirv.Value) {
			b.ReturnValue(b.FMul(f64, args[0].Named("x"), b.FloatOf(f64, 2)).Named("result"))
		})
	module, err := b.Finish()
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range spirv.Edit(module).Instructions() {
		if v.Op() == spirv.OpCapability || v.Op() == spirv.OpFMul {
			fmt.Println(v)
		}
	}
	// Output:
	// OpCapability Shader
	// OpCapability Linkage
	// OpCapability Float64
	// %result = OpFMul %double %x %double_2
}

func ExampleEdit() {
	module, err := squareRoots()
	if err != nil {
		log.Fatal(err)
	}
	b := spirv.Edit(module)
	for _, v := range b.Globals() {
		if v.Name() == "data" {
			v.Decorate(spirv.DecorationBinding(7))
			for _, user := range v.Users() {
				fmt.Println(user.Op())
			}
		}
	}
	// Unordered output:
	// OpName
	// OpDecorate
	// OpDecorate
	// OpArrayLength
	// OpAccessChain
}

func ExampleModule_Reflect() {
	module, err := squareRoots()
	if err != nil {
		log.Fatal(err)
	}
	r, err := module.Reflect(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.EntryPoints[0].Model, r.EntryPoints[0].WorkgroupSize[0].Value)
	for _, d := range r.Descriptors {
		member := d.Type.Members[0]
		fmt.Println(d.Name, d.Set, d.Binding, d.DescriptorType, member.Type.Name, member.Type.Stride)
	}
	// Output:
	// GLCompute 64
	// data 0 0 STORAGE_BUFFER float[] 4
}

func ExampleAssemble() {
	module, err := spirv.Assemble(`
		%f = OpTypeFloat 32
		%v = OpTypeVector %f 4
		%half = OpConstant %f 0x1p-1`, &spirv.AssembleOptions{Version: spirv.Version1_3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(module)
	// Output:
	// ; SPIR-V
	// ; Version: 1.3
	// ; Generator: Khronos; 0
	// ; Bound: 4
	// ; Schema: 0
	//       %float = OpTypeFloat 32
	//     %v4float = OpTypeVector %float 4
	//   %float_0_5 = OpConstant %float 0.5
}
