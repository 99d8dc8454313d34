package golang

import (
	"context"

	pipeline "github.com/goshade/goshade/internal/compiler"
	"github.com/goshade/goshade/internal/features"
)

// FrontEnd returns the first step of compiling the files of one package. Their imports are
// resolved from folder. If entry is not empty, that is the only entry point to compile.
func FrontEnd(folder string, files []File, entry string) pipeline.FrontEnd {
	return func(ctx context.Context, o *pipeline.Options) pipeline.Translation {
		p := load(ctx, folder, files)
		module := compile(p, options{Env: o.Language.Target, Entry: entry, Library: o.Language.Library, Imports: o.Language.Imports})
		if module != nil {
			features.Declare(module)
		}
		return pipeline.Translation{Module: module, Messages: p.List, Files: &p.sources, Read: p.read, Unvouched: p.unvouched}
	}
}
