package wgsl

import (
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/front/wgsl/indexer"
)

// Index implements [front.Indexer].
func (f *FrontEnd) Index() *index.Index { return indexer.Build(f.program, &f.files) }
