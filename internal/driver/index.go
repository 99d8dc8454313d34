package driver

import (
	"context"
	"errors"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/index"
)

// Index is Check for an editor: with or without errors, it also returns what each name in the source
// means. The index is valid until the Compiler's next call. It is nil if the input could not be read.
func (c *Compiler) Index(ctx context.Context, o *Options, input Input) (x *index.Index, result Result, err error) {
	result, err = c.run(ctx, o, []Input{input}, func(units []*unit) error {
		u := units[0]
		indexer, ok := u.frontEnd.(front.Indexer)
		if !ok {
			return u.refuse(errors.New("only GLSL and WGSL can be indexed"))
		}
		u.Indexing = true
		err := u.check()
		if ctx.Err() == nil && u.Positions != nil && len(u.Positions.All()) > 0 {
			x = indexer.Index()
		}
		return err
	})
	return x, result, err
}
