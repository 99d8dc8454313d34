package golang

import (
	"context"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/spv/features"
)

// FrontEnd returns the first step of compiling the files of one package. Their imports are
// resolved from folder. If entry is not empty, that is the only entry point to compile.
func FrontEnd(folder string, files []File, entry string) driver.FrontEnd {
	return func(ctx context.Context, o *driver.Options) driver.Translation {
		p := load(ctx, folder, files)
		module := compile(p, options{Env: o.Language.Target, Entry: entry, Library: o.Language.Library, Imports: o.Language.Imports})
		if module != nil {
			features.Declare(module)
		}
		return driver.Translation{Module: module, Messages: p.List, Files: &p.sources, Read: p.read, Unvouched: p.unvouched}
	}
}
