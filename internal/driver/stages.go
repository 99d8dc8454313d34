package driver

import (
	"cmp"
	"errors"

	"github.com/goshade/goshade/internal/front/glsl"
)

var errPlainGL = errors.New("the rules of plain OpenGL are for checking only")

// emitAll gives each unit its module. The stages of each pipeline first agree on their interface.
func emitAll(units []*unit) error {
	if units[0].options.GLSL.PlainGL {
		return errPlainGL
	}
	err := each(units, func(u *unit) error {
		if u.form.IsSource() {
			return u.check()
		}
		return u.decode()
	})
	if err != nil {
		return err
	}
	if len(units) > 1 && !units[0].independent {
		if err := matchPipelines(units); err != nil {
			return err
		}
	}
	return each(units, (*unit).emit)
}

func matchPipelines(units []*unit) (refused error) {
	inputs := make([]Input, len(units))
	for i, u := range units {
		inputs[i].Input = u.Input
	}
	for _, indexes := range units[0].options.Pipelines(inputs) {
		var stages []*unit
		for _, index := range indexes {
			stages = append(stages, units[index])
		}
		if len(stages) > 1 {
			refused = cmp.Or(refused, matchStages(stages))
		}
	}
	return refused
}

func checkStages(stages []*unit) error {
	if err := each(stages, (*unit).check); err != nil {
		return err
	}
	return matchStages(stages)
}

// matchStages reports what does not fit between checked stages. Relaxed ones also get one
// uniform block, and matching locations and bindings.
func matchStages(stages []*unit) error {
	var frontEnds []*glsl.Frontend
	for _, u := range stages {
		if u.form != GLSL {
			return u.refuse(errors.New("only GLSL can be a stage of a pipeline"))
		}
		frontEnds, u.pipeline = append(frontEnds, &u.glsl), stages
	}
	glsl.CheckPipeline(stages[0].ctx, frontEnds)
	return each(stages, (*unit).outcome)
}
