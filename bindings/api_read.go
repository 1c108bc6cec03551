package bindings

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// ReadFacade returns the facade that the package in dir declares, for a library of the given name.
func ReadFacade(dir, name string) (*Facade, error) {
	base, err := newReader(dir)
	if err != nil {
		return nil, err
	}
	r := &facadeReader{reader: base, seen: map[string]*types.Named{}, records: map[string]*Record{}}
	if r.folders, err = sourceFolders(dir); err != nil {
		return nil, err
	}
	r.facade = &Facade{Name: name, Package: r.api.Package, Path: r.api.Path, Doc: r.api.Doc}
	for _, function := range r.functions() {
		r.facade.Calls = append(r.facade.Calls, r.call(function, ""))
	}
	for _, call := range r.facade.AllCalls() {
		for _, param := range call.Params {
			r.markInput(param.Shape)
		}
	}
	return r.facade, errors.Join(r.faults...)
}

type facadeReader struct {
	*reader
	facade  *Facade
	seen    map[string]*types.Named
	records map[string]*Record
	folders map[string]string // by import path
}

// sourceFolders finds the package in dir and all that it imports, but for the standard library.
// Positions cannot say where those are: under -trimpath they name no real file.
func sourceFolders(dir string) (map[string]string, error) {
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: mode}, ".")
	folders := map[string]string{}
	for pkg := range packages.Postorder(loaded) {
		if pkg.Module != nil {
			folders[pkg.PkgPath] = pkg.Dir
		}
	}
	return folders, err
}

func (r *facadeReader) call(object types.Object, receiver string) Call {
	c := Call{GoName: object.Name(), Receiver: receiver, Doc: strings.TrimSpace(r.doc(object, ""))}
	r.claim(object, c.ID())
	_, c.Native = r.directive(object, "native")
	_, c.Local = r.directive(object, "local")
	_, c.Remote = r.directive(object, "remote")
	_, c.Property = r.directive(object, "property")
	signature := object.Type().(*types.Signature)
	if signature.Variadic() || signature.TypeParams() != nil || slices.Contains(cRuntimeNames(), c.ID()) {
		r.fail(object, "must not be variadic or generic, nor have one of the names %q", cRuntimeNames())
	} else if c.Property && (receiver == "" || signature.Params().Len() > 0) {
		r.fail(object, "must be a method without parameters to be a property")
	}
	for i, param := range slices.Collect(signature.Params().Variables()) {
		named, _ := param.Type().(*types.Named)
		slot := Slot{Name: param.Name()}
		switch {
		case param.Type().String() == "context.Context":
			c.Cancellable = true
			continue
		case slot.Name == "" || slot.Name == "_" || slot.Name == "self":
			r.fail(object, "needs another name for parameter %d", i+1)
			continue
		case param.Type().String() == "[]byte":
			slot.Shape = &Shape{Kind: KindBytes}
		case named != nil && i == signature.Params().Len()-1 && strings.HasSuffix(named.Obj().Name(), "Options") && exportsFields(named):
			c.Options = r.record(object, named)
			slot.Shape = &Shape{Kind: KindRecord, Name: c.Options.Name}
		default:
			slot.Shape = r.shape(object, param.Type(), true)
		}
		c.Params = append(c.Params, slot)
	}
	for result := range signature.Results().Variables() {
		if result.Type().String() == "error" {
			continue
		} else if c.Result != nil {
			r.fail(object, "has several results: return a struct")
		}
		c.Result = r.shape(object, result.Type(), true)
	}
	return c
}

func exportsFields(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Exported)
}

// shape describes a type. Objects are allowed only where package wire looks for them.
func (r *facadeReader) shape(owner types.Object, t types.Type, objects bool) *Shape {
	named, _ := types.Unalias(t).(*types.Named)
	has := func(method string) bool { return types.NewMethodSet(t).Lookup(nil, method) != nil }
	switch u := t.Underlying().(type) {
	case *types.Pointer:
		target, _ := types.Unalias(u.Elem()).(*types.Named)
		if _, isStruct := u.Elem().Underlying().(*types.Struct); !isStruct || exportsFields(u.Elem()) {
			return &Shape{Kind: KindOptional, Elem: r.shape(owner, u.Elem(), false)}
		} else if objects && target != nil && target.Obj().Pkg() == r.pkg.Types {
			r.object(owner, target)
			return &Shape{Kind: KindObject, Name: target.Obj().Name()}
		}
	case *types.Basic:
		switch {
		case u.Info()&types.IsString != 0 || has("MarshalText"):
			return &Shape{Kind: Text}
		case has("MarshalJSON"):
		case u.Info()&types.IsInteger != 0:
			return &Shape{Kind: Int}
		case u.Info()&types.IsFloat != 0:
			return &Shape{Kind: Float}
		case u.Info()&types.IsBoolean != 0:
			return &Shape{Kind: Bool}
		}
	case *types.Slice:
		if !has("MarshalJSON") && !types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) {
			return &Shape{Kind: KindList, Elem: r.shape(owner, u.Elem(), objects)}
		}
	case *types.Array:
		return &Shape{Kind: KindList, Elem: r.shape(owner, u.Elem(), false)}
	case *types.Map:
		if r.shape(owner, u.Key(), false).Kind == Text {
			return &Shape{Kind: KindMap, Elem: r.shape(owner, u.Elem(), false)}
		}
	case *types.Interface:
		if u.Empty() {
			return &Shape{Kind: KindAny}
		}
	case *types.Struct:
		if has("MarshalText") {
			return &Shape{Kind: Text}
		} else if named != nil && exportsFields(t) && !has("MarshalJSON") {
			r.record(owner, named).Value = true
			return &Shape{Kind: KindRecord, Name: r.declaration(named).Name()}
		}
	}
	r.fail(owner, "uses the type %s, which cannot cross there: change it, or mark it //bindings:skip", t)
	return &Shape{Kind: KindAny}
}

// declaration returns what names a type: the facade's exported alias of it, if it is another package's and has one.
func (r *facadeReader) declaration(named *types.Named) types.Object {
	for _, name := range r.pkg.Types.Scope().Names() {
		alias, ok := r.pkg.Types.Scope().Lookup(name).(*types.TypeName)
		if ok && alias.Exported() && named.Obj().Pkg() != r.pkg.Types && types.Identical(alias.Type(), named) {
			return alias
		}
	}
	return named.Obj()
}

// firstUse reports whether a type is new, and refuses two that share a name.
func (r *facadeReader) firstUse(owner types.Object, named *types.Named) bool {
	name := r.declaration(named).Name()
	earlier := r.seen[name]
	if earlier != nil && !types.Identical(earlier, named) {
		r.fail(owner, "uses %s, whose name %s has already: declare an alias of one", named, earlier)
	}
	r.seen[name] = cmp.Or(earlier, named)
	return earlier == nil
}

func (r *facadeReader) object(owner types.Object, named *types.Named) {
	if !r.firstUse(owner, named) {
		return
	}
	object := &Object{Name: named.Obj().Name(), Doc: r.declaredDoc(named.Obj())}
	r.facade.Objects = append(r.facade.Objects, object)
	for _, method := range r.bindable(methods(named)) {
		object.Methods = append(object.Methods, r.call(method, object.Name))
	}
}

func (r *facadeReader) record(owner types.Object, named *types.Named) *Record {
	declaration := r.declaration(named)
	name := declaration.Name()
	if !r.firstUse(owner, named) {
		return cmp.Or(r.records[name], new(Record))
	}
	record := &Record{Name: name, Doc: r.declaredDoc(declaration)}
	r.records[name] = record
	record.Fields = r.fields(named.Underlying().(*types.Struct))
	if name != diagnosticRecord {
		r.facade.Records = append(r.facade.Records, record)
	} else if named.Obj().Pkg().Name() != "redcode" {
		r.fail(owner, "uses %s, whose name redcode.Diagnostic has already", named)
	}
	return record
}

func (r *facadeReader) fields(of *types.Struct) (slots []Slot) {
	for i := range of.NumFields() {
		field, tag := of.Field(i), reflect.StructTag(of.Tag(i)).Get("json")
		name, flags, _ := strings.Cut(tag, ",")
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && name == "" {
			slots = append(slots, r.fields(inner)...)
		} else if field.Exported() && tag != "-" {
			name = cmp.Or(name, field.Name())
			if !token.IsIdentifier(name+"_") || strings.Contains(flags, "string") || field.Embedded() && tag == "" {
				r.fail(field, "needs a JSON tag that is a plain name")
			}
			doc := strings.TrimPrefix(r.declaredDoc(field), field.Name()+" ")
			slots = append(slots, Slot{name, doc, r.shape(field, field.Type(), false)})
		}
	}
	return slots
}

func (r *facadeReader) markInput(shape *Shape) {
	if shape.Elem != nil {
		r.markInput(shape.Elem)
	} else if record := r.records[shape.Name]; record != nil && !record.Input {
		record.Input = true
		for _, field := range record.Fields {
			r.markInput(field.Shape)
		}
	}
}

// declaredDoc returns the comment on a type or a field. It parses the file,
// since the syntax of imported packages is not loaded.
func (r *facadeReader) declaredDoc(object types.Object) (doc string) {
	folder, ok := r.folders[object.Pkg().Path()]
	if !ok {
		return ""
	}
	at, files := r.pkg.Fset.Position(object.Pos()), token.NewFileSet()
	file, err := parser.ParseFile(files, filepath.Join(folder, filepath.Base(at.Filename)), nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		r.faults = append(r.faults, err)
		return ""
	}
	matches := func(name *ast.Ident) bool {
		return name.Name == object.Name() && files.Position(name.Pos()).Line == at.Line
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok && matches(spec.Name) {
					doc = cmp.Or(spec.Doc, node.Doc).Text()
				}
			}
		case *ast.Field:
			if slices.ContainsFunc(node.Names, matches) {
				doc = cmp.Or(node.Doc, node.Comment).Text()
			}
		}
	}
	return strings.TrimSpace(doc)
}
