package bindings

import (
	"encoding/json"
	"strings"
	"text/template"
)

// ScriptReference returns the reference page of an API, in Markdown.
func ScriptReference(api *API, standalone Standalone) ([]byte, error) {
	prose := scriptLanguage{types: map[Kind]string{Text: "text", Int: "whole number", Float: "number", Bool: "boolean", Operand: "operand"}}
	return prose.emit("reference.md.tmpl", api, standalone, template.FuncMap{
		"cell": func(doc string) string {
			return strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "[", `\[`, "$", `\$`, "`", "\\`").Replace(meaning(doc))
		},
		"params": paramList,
	})
}

// ScriptHelp returns what an editor needs to complete an API's names, in JSON: its
// functions and constants, and the members of each family of functions.
func ScriptHelp(api *API) ([]byte, error) {
	type entry struct {
		Name    string `json:"name"`
		Params  string `json:"params"`
		Meaning string `json:"meaning"`
		Family  string `json:"family"`
	}
	describe := func(functions []Function) (list []entry) {
		for _, f := range functions {
			list = append(list, entry{f.Name, paramList(f), meaning(f.Doc), f.Family})
		}
		return list
	}
	members := map[string][]entry{}
	for _, f := range api.Functions {
		if f.Family != "" {
			members[f.Family] = describe(f.Members)
		}
	}
	var constants []entry
	for _, c := range api.Constants {
		constants = append(constants, entry{Name: c.Name, Meaning: meaning(c.Doc)})
	}
	return json.MarshalIndent(map[string]any{"note": Header, "functions": describe(api.Functions), "members": members, "constants": constants}, "", " ")
}

// meaning returns a doc comment on one line, without the name that it starts with.
func meaning(doc string) string {
	words := strings.Fields(doc)[1:]
	if len(words) > 1 && words[0] == "is" {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

func paramList(f Function) string {
	var list []string
	for _, p := range f.Params {
		name := p.Name
		if p.Optional {
			name += "?"
		} else if p.Variadic {
			name += "..."
		}
		list = append(list, name)
	}
	return strings.Join(list, ", ")
}
