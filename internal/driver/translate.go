package driver

import (
	"context"

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Translate writes a valid module in another language, and leaves the module of no use.
// What the target cannot express gives a *legalize.Unsupported.
func Translate(ctx context.Context, m *ir.Module, options translation.Options) (translation.Result, error) {
	return back.Translate(ctx, m, options)
}
