// Calls a judge's function with an argument for each line of standard input.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
)

func gridrouteValue(given any, kind reflect.Type) reflect.Value {
	if items, isList := given.([]any); isList {
		list := reflect.MakeSlice(kind, 0, len(items))
		for _, item := range items {
			list = reflect.Append(list, gridrouteValue(item, kind.Elem()))
		}
		return list
	}
	if text, isText := given.(string); isText && kind.Kind() != reflect.String {
		given = text[0]
	}
	return reflect.ValueOf(given).Convert(kind)
}

func gridrouteCall(function any) {
	callee := reflect.ValueOf(function)
	decoder := json.NewDecoder(os.Stdin)
	arguments := make([]reflect.Value, callee.Type().NumIn())
	for index := range arguments {
		var given any
		if err := decoder.Decode(&given); err != nil {
			panic(err)
		}
		arguments[index] = gridrouteValue(given, callee.Type().In(index))
	}
	result, _ := json.Marshal(callee.Call(arguments)[0].Interface())
	fmt.Printf("\ngridroute-result: %s\n", strings.Trim(string(result), `"`))
}

// The file that names the function sets this.
var gridrouteFunction any

func main() { gridrouteCall(gridrouteFunction) }
