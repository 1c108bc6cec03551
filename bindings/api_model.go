package bindings

import (
	"regexp"
	"slices"
	"strings"
)

// A Facade is a Go package that other languages drive, where an [API] is one that scripts are written in.
//
// It consists of the package's exported functions. A pointer to a struct without
// exported fields is an object that stays in Go, and its methods belong to the
// facade too. Any other struct, of whatever package, is a record that is copied,
// as encoding/json sees it; an exported alias gives it another name. A last
// parameter whose type's name ends in Options is optional, field by field.
// A context parameter lets a call be cancelled.
// Directives in a doc comment adjust this:
//
//	//bindings:skip      leaves the declaration out
//	//bindings:native    leaves it out of WebAssembly and the remote client, for it uses files or processes
//	//bindings:local     leaves it out of the remote client
//	//bindings:remote    leaves it out of all clients but the remote one
//	//bindings:property  makes a method without parameters a property
type Facade struct {
	Name          string // of the library: the prefix of its C names
	Package, Path string // the Go package's name and import path
	Doc           string

	Calls   []Call
	Objects []*Object
	Records []*Record // each after those that it contains
}

// A Call is a function, or a method of an object.
type Call struct {
	GoName   string
	Receiver string // the name of a method's object
	Doc      string // the doc comment, less the name that it starts with
	Params   []Slot
	Options  *Record // of the last parameter, if that is optional
	Result   *Shape  // nil if there is none

	Cancellable, Native, Local, Remote, Property bool
}

// An Object is a type that other languages hold handles of.
type Object struct {
	Name, Doc string
	Methods   []Call
}

// A Record is a struct that is copied.
type Record struct {
	Name, Doc string
	Fields    []Slot
	Input     bool // an argument can hold it
	Value     bool // it is used other than as options
}

// A Slot is a parameter or a field. Its name is its key in JSON.
type Slot struct {
	Name, Doc string
	Shape     *Shape
}

// A Shape is the type of a slot or a result.
type Shape struct {
	Kind Kind
	Name string // of a record or an object
	Elem *Shape // of a list, a map or an optional value
}

// The kinds that a facade has besides Text, Int, Float and Bool.
const (
	KindBytes    Kind = "Bytes"    // []byte, as a parameter: bytes, or text to encode
	KindAny      Kind = "Any"      // any JSON value
	KindList     Kind = "List"     // a slice
	KindMap      Kind = "Map"      // a map with text as its keys
	KindOptional Kind = "Optional" // a pointer
	KindRecord   Kind = "Record"
	KindObject   Kind = "Object"
)

// diagnosticRecord is declared by each language's runtime, whose errors need it.
const diagnosticRecord = "Diagnostic"

// ID returns the name that the call has on the wire, such as "battle_set_cell".
func (c Call) ID() string {
	return strings.TrimPrefix(wordsJoined(c.Receiver)+"_"+wordsJoined(c.GoName), "_")
}

// AllCalls returns the functions, and then each object's methods.
func (f *Facade) AllCalls() []Call {
	calls := append([]Call(nil), f.Calls...)
	for _, object := range f.Objects {
		calls = append(calls, object.Methods...)
	}
	return calls
}

// InProcess returns the part of the facade that the C, Python and TypeScript clients have.
func (f *Facade) InProcess() *Facade {
	return f.only(func(c Call) bool { return !c.Remote })
}

// OverRemote returns the part that the remote client has. Its objects last for
// one call, so they have no methods, and are made only if some function takes them.
func (f *Facade) OverRemote() *Facade {
	offered := func(c Call) bool { return !c.Native && !c.Local && c.Receiver == "" }
	taken := map[string]bool{}
	for _, c := range f.only(offered).Calls {
		for _, param := range c.Params {
			taken[param.Shape.innermost().Name] = true
		}
	}
	return f.only(func(c Call) bool { return offered(c) && (!c.makesObject() || taken[c.Result.Name]) })
}

// only returns the facade with some of its calls, and the objects and records that those reach.
func (f *Facade) only(keep func(Call) bool) *Facade {
	part, reached := *f, map[string]bool{}
	var reach func(*Shape)
	kept := func(calls []Call) []Call {
		calls = slices.DeleteFunc(slices.Clone(calls), func(c Call) bool { return !keep(c) })
		for _, c := range calls {
			for _, param := range c.Params {
				reach(param.Shape)
			}
			reach(c.Result)
		}
		return calls
	}
	methods := map[string][]Call{}
	reach = func(shape *Shape) {
		if shape == nil || reached[shape.innermost().Name] {
			return
		}
		name := shape.innermost().Name
		reached[name] = true
		if i := slices.IndexFunc(f.Objects, func(o *Object) bool { return o.Name == name }); i >= 0 {
			methods[name] = kept(f.Objects[i].Methods)
		} else if i := slices.IndexFunc(f.Records, func(r *Record) bool { return r.Name == name }); i >= 0 {
			for _, field := range f.Records[i].Fields {
				reach(field.Shape)
			}
		}
	}
	part.Calls, part.Objects = kept(f.Calls), nil
	for _, object := range f.Objects {
		if reached[object.Name] {
			part.Objects = append(part.Objects, &Object{object.Name, object.Doc, methods[object.Name]})
		}
	}
	part.Records = slices.DeleteFunc(slices.Clone(f.Records), func(r *Record) bool { return !reached[r.Name] })
	return &part
}

func (s *Shape) innermost() *Shape {
	for s.Elem != nil {
		s = s.Elem
	}
	return s
}

func (c Call) makesObject() bool { return c.Result != nil && c.Result.innermost().Kind == KindObject }

// withSelf returns the parameters, after a method's receiver.
func (c Call) withSelf() []Slot {
	if c.Receiver == "" {
		return c.Params
	}
	return append([]Slot{{Name: "self", Shape: &Shape{Kind: KindObject, Name: c.Receiver}}}, c.Params...)
}

// required returns the parameters but for the options.
func (c Call) required() []Slot {
	if c.Options != nil {
		return c.Params[:len(c.Params)-1]
	}
	return c.Params
}

// wordsJoined turns SetCell and setCell into set_cell, and PSpace into pspace.
func wordsJoined(name string) string {
	return strings.ToLower(regexp.MustCompile(`([a-z0-9])([A-Z])`).ReplaceAllString(name, "${1}_$2"))
}

// unreserved adds an underscore to a name that is among the reserved words.
func unreserved(name, reserved string) string {
	if strings.Contains(" "+reserved+" ", " "+name+" ") {
		return name + "_"
	}
	return name
}

// starComment returns text as a documentation comment of C or TypeScript, or nothing if it is empty.
func starComment(indent, text string) string {
	text = strings.ReplaceAll(strings.TrimSpace(text), "*/", "* /")
	if text == "" {
		return ""
	} else if !strings.Contains(text, "\n") {
		return indent + "/** " + text + " */\n"
	}
	body := strings.ReplaceAll("\n"+text, "\n", "\n"+indent+" * ")
	return indent + "/**" + strings.ReplaceAll(body, "* \n", "*\n") + "\n" + indent + " */\n"
}
