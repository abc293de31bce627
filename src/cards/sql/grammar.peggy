Script = ""
