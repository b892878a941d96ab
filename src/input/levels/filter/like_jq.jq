# Definitions that take the place of jaq's, where those give another answer than jq's in silence.

def nan: _not_a_number;
def infinite: _infinity;
def delpaths($paths): _delete($paths);
def del(f): _delete([path(f)]);
def join($separator):
  def text:
    if . == null then ""
    elif . >= [] then error("cannot join an array or an object")
    else tostring end;
  reduce .[] as $item (null; if . == null then "" else . + $separator end + ($item | text)) // "";
def from_entries:
  def name: first((.key, .Key, .name, .Name) | select(. != null)) // .key;
  def entry: {(name | if . >= "" and . < [] then . else error("the key of an entry must be a string") end):
    (if has("value") then .value else .Value end)};
  reduce (.[] | entry) as $entry ({}; . + $entry);
def tonumber: if isnumber then . else _parse_number end;
def toboolean:
  if . == true or . == "true" then true
  elif . == false or . == "false" then false
  else error("cannot parse as boolean") end;
def flatten($depth):
  if $depth < 0 then error("flatten depth must not be negative")
  else [.[] | if isarray and $depth > 0 then flatten($depth - 1)[] else . end] end;
def flatten: [.[] | recurse(arrays[]) | select(isarray | not)];
def map_values(f): .[] |= first(f);
