package web

import (
	"fmt"
	"reflect"

	"github.com/redmars-go/redmars/internal/film"
	"github.com/redmars-go/redmars/topology"
)

// The library allows more than these, but a visitor must not take all of a server's memory.
const (
	maxProcesses = 250_000
	maxRounds    = 100_000
	maxWarriors  = 200
)

// withinLimits refuses an argument that holds too large a core, match or field, wherever it holds it.
func withinLimits(argument any) error { return checkValue(reflect.ValueOf(argument), "") }

func checkValue(v reflect.Value, name string) error {
	switch v.Kind() {
	case reflect.Int:
		return checkField(name, v.Int())
	case reflect.Pointer:
		return checkValue(v.Elem(), name)
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Pointer { // of objects, which were checked as they were made
			return atMost(int64(v.Len()), maxWarriors, "warriors")
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[topology.Shape]() {
			side := func(axis int) int64 { return min(max(v.Field(axis).Int(), 1), film.MaxCells+1) }
			return checkField("CoreSize", side(0)*side(1)*side(2))
		}
		for field, value := range v.Fields() {
			if err := checkValue(value, field.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkField(name string, value int64) error {
	switch name {
	case "CoreSize":
		return atMost(value, film.MaxCells, "cells in a core")
	case "MaxProcesses":
		return atMost(value, maxProcesses, "processes for a warrior")
	case "Rounds", "Round":
		return atMost(value, maxRounds, "rounds")
	}
	return nil
}

func atMost(value, limit int64, what string) error {
	if value > limit {
		return fmt.Errorf("the server takes up to %d %s: use the command line for more", limit, what)
	}
	return nil
}
