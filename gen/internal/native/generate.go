package native

// The first two lines write the published bindings, and the others the copies that this package embeds.
//go:generate go run ../probe ../probe/standalone.json
//go:generate go run ../../../bindings/cmd/bindgen -dir ../.. -type Builder -standalone ../probe/standalone.json -dts ../../../bindings/typescript/redmars.d.ts -py ../../../bindings/python/redmars/__init__.py -pyi ../../../bindings/python/redmars/__init__.pyi -hpp ../../../bindings/cpp/redmars.hpp -help-json ../../../internal/web/ui/src/editor/help_gen.json -md ../../../docs/script-api.md
//go:generate go run ../../../bindings/cmd/bindgen -dir ../.. -type Builder -py assets/redmars.py -hpp assets/redmars.hpp
//go:generate cp ../../../bindings/cpp/zorewars.hpp assets/
