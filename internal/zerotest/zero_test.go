// Package zerotest checks that the zero values of the public types do not panic.
package zerotest

import (
	"context"
	"reflect"
	"testing"

	"github.com/redmars-go/redmars/bindings/api"
	"github.com/redmars-go/redmars/games/algogames"
	"github.com/redmars-go/redmars/games/darwin"
	"github.com/redmars-go/redmars/gen"
	"github.com/redmars-go/redmars/gen/load"
	"github.com/redmars-go/redmars/mars"
	"github.com/redmars-go/redmars/mars/debug"
	"github.com/redmars-go/redmars/mars/hill"
	"github.com/redmars-go/redmars/mars/hill/cluster"
	"github.com/redmars-go/redmars/redcode"
	"github.com/redmars-go/redmars/redcode/syntax"
	"github.com/redmars-go/redmars/species"
	"github.com/redmars-go/redmars/species/blocks"
	"github.com/redmars-go/redmars/species/evolve"
	"github.com/redmars-go/redmars/species/train"
	"github.com/redmars-go/redmars/species/tune"
	"github.com/redmars-go/redmars/topology"
)

func TestZeroValuesAndNilArguments(t *testing.T) {
	t.Chdir(t.TempDir())
	functions := map[string]reflect.Value{
		"hill.DecodeLadder": reflect.ValueOf(hill.DecodeLadder),
		"hill.UpdateLadder": reflect.ValueOf(hill.UpdateLadder),
		"evolve.Decode":     reflect.ValueOf(evolve.Decode),
		"api.List":          reflect.ValueOf(api.List),
		"api.ViewLadder":    reflect.ValueOf(api.ViewLadder),
		"api.Challenge":     reflect.ValueOf(api.Challenge),
		"species.WriteSVG":  reflect.ValueOf(species.WriteSVG),
	}
	for _, zero := range []any{
		new(topology.Shape), new(redcode.Warrior), new(redcode.Assembler), new(syntax.Evaluator), new(gen.Builder), new(load.Loader),
		new(mars.Match), new(mars.Battle), new(debug.Debugger), new(debug.Console), new(cluster.Client),
		new(hill.Benchmark), new(hill.Comparison), new(hill.Standings), new(hill.Ladder),
		new(darwin.Organism), new(darwin.Tournament), new(darwin.Match), new(algogames.Match), new(algogames.Tournament),
		new(evolve.Edits), new(evolve.Run), new(evolve.Folder), new(blocks.Search), new(tune.Tuner), new(train.Trainer), new(train.Entry), new(train.Folder), new(api.Battle), new(api.Warrior),
	} {
		for method, function := range reflect.ValueOf(zero).Methods() {
			functions[reflect.TypeOf(zero).Elem().String()+"."+method.Name] = function
		}
	}
	for name, function := range functions {
		var args []reflect.Value
		for parameter := range function.Type().Ins() {
			if args = append(args, reflect.Zero(parameter)); parameter == reflect.TypeFor[context.Context]() {
				args[len(args)-1] = reflect.ValueOf(t.Context())
			}
		}
		if function.Type().IsVariadic() {
			args = args[:len(args)-1]
		}
		func() {
			defer func() {
				if fault := recover(); fault != nil {
					t.Errorf("%s: %v", name, fault)
				}
			}()
			function.Call(args)
		}()
	}
}
