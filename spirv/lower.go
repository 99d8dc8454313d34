package spirv

import (
	"context"

	"github.com/goshade/goshade/internal/pass"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Lower replaces operations by plain integer and float arithmetic, for drivers that lack them
// or get them wrong, and drops the capabilities and extensions that are then needless.
//
// A name is that of a GLSL function, such as "packHalf2x16" or "findMSB"; one of the groups
// "packing", "integer", "exponent" and "integerFunctions2"; or "all". The names
// "useBitfieldInsert" and "useBitfieldExtract" let lowered packing use those instructions.
// "int8", "int16" and "int64" do that arithmetic in 32 bits, and keep the layouts of buffers.
// "splitSamplers", "combineSamplers" and "pushConstantsToBuffer" change what a host binds.
//
// Lower refuses an invalid module with a [*ValidationError]. After any error the module is as it was.
func (m *Module) Lower(names ...string) error {
	var set pass.Lowerings
	for _, name := range names {
		if err := set.Add(name); err != nil {
			return err
		}
	}
	return m.rewrite(func(twin *ir.Module) error {
		return (&pass.Rewrites{Lower: set}).Rewrite(context.Background(), twin, new(opt.Optimizer))
	})
}
