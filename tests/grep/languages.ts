/** For each language: a file, and the declarations that it must give, as `kind name start-end`. */
export const LANGUAGES = {
  "shop.py": {
    text: `"""A shop."""
import os

RATE = {
    "a": 1,
}

# Holds items.
@register(
    "cart",
)
class Cart(Base):
    """Items: "def fake():"."""

    limit = 3

    @property
    def total(self, tax=(1,
              2)) -> int:
        def inner(): pass
        return """
def not_one(): pass
"""

    async def clear(self): return None

    class Line:
        def größe(self):
            pass

if os.name == "nt":
    def home():
        return "\\\\"
print(RATE)
`,
    expected: [
      "variable RATE 4-6",
      "class Cart 9-15",
      "method Cart.total 17-23",
      "method Cart.clear 25-25",
      "class Cart.Line 27-27",
      "method Cart.Line.größe 28-29",
      "function home 32-33",
    ],
  },
  "shop.ts": {
    text: `import { x } from "./x.ts";
export interface Item { id: number }
/** Holds items. */
export class Cart<T> {
  limit = 3;
  constructor() {}
  get size() { return 1; }
  onChange = () => {};
}
export function add(a: number): number;
export function add(a: any) {
  return <number> a;
}
export const total = async (cart) => {
  return 1;
};
namespace Tax {
  export function rate() {}
}
export default {
  name: "shop",
  open() {},
};
`,
    expected: [
      "type Item 2-2",
      "class Cart 4-5",
      "method Cart.constructor 6-6",
      "method Cart.size 7-7",
      "method Cart.onChange 8-8",
      "function add 10-13",
      "function total 14-16",
      "class Tax 17-17",
      "method Tax.rate 18-18",
      "variable default 20-21",
      "method default.open 22-22",
    ],
  },
  "shop.js": {
    text: `const fs = require("fs");
/**
 * Holds items.
 */

function Cart() {}
Cart.prototype.add = function (item) {
  return <b>{item}</b>;
};
exports.total = exports.sum = function () {};
(function () {
  function hidden() {}
})();
app.get("/cart", (request) => {
});
describe("Cart", () => {
  it("adds", () => {
  });
});
`,
    expected: [
      "function Cart 6-6",
      "method Cart.add 7-9",
      "function total 10-10",
      "function hidden 12-12",
      "function app.get(/cart) 14-15",
      "method it(adds) 17-18",
    ],
  },
  "shop.go": {
    text: `package shop

// Holds items.
type Cart[T any] struct {
	items []T
}

func (c *Cart[T]) Add(item T) {
}

func New() {}

const Limit = 3
`,
    expected: ["type Cart 4-6", "method Cart.Add 8-9", "function New 11-11", "variable Limit 13-13"],
  },
  "shop.rs": {
    text: `use std::fmt;
/// Holds items.
#[derive(
    Debug,
)]
pub struct Cart<T>(T);
unsafe impl<T> Send for Cart<T> {}
impl<T> fmt::Display for Cart<T> {
    fn fmt(&self) {
    }
}
cfg_shop! {
    pub fn open() {}
}
mod tests {
    fn adds() {}
}
`,
    expected: ["type Cart 3-6", "class Cart 8-8", "method Cart.fmt 9-10", "function open 13-13", "function adds 16-16"],
  },
  "Shop.java": {
    text: `package shop;
/** Holds items. */
public class Cart<T> {
  private int limit;
  Cart() {}
  @Override
  public int total() {
    return 1;
  }
  enum Kind {
    A;
    void run() {}
  }
}
`,
    expected: [
      "class Cart 3-4",
      "method Cart.Cart 5-5",
      "method Cart.total 6-9",
      "class Cart.Kind 10-11",
      "method Cart.Kind.run 12-12",
    ],
  },
  "shop.c": {
    text: `#include <stdio.h>
#ifdef __cplusplus
extern "C" {
#endif
/* Holds items. */
typedef struct {
  int class;
} Cart;
#define EACH(item, cart) \\
  for (item = 0; item < 3; item++) {
SHOP_API char* WINAPI cart_name(Cart* new) {
#if A
  if (new) {
#else
  if (!new) {
#endif
    QUEUE_FOREACH(q, &head) { puts("}"); }
  }
}
static void
cart_free(void) {}
TEST_IMPL(adds) {
}
#ifdef __cplusplus
}
#endif
`,
    expected: [
      "type Cart 6-8",
      "function EACH 9-10",
      "function cart_name 11-19",
      "function cart_free 20-21",
      "function TEST_IMPL(adds) 22-23",
    ],
  },
  "shop.cpp": {
    text: `SHOP_BEGIN_NAMESPACE
namespace shop {
// Holds items.
template <typename T>
class SHOP_API Cart : public Base {
 public:
  SHOP_CONSTEXPR auto size() const SHOP_NOEXCEPT { return 1; }
  ~Cart() {}
};
template <typename T>
T& Cart<T>::first() {
}
}
SHOP_END_NAMESPACE
`,
    expected: ["class Cart 4-6", "method Cart.size 7-7", "method Cart.~Cart 8-8", "method Cart.first 10-12"],
  },
  "Shop.cs": {
    text: `namespace Shop;
/// Holds items.
public class Cart
{
    public int Limit { get; set; }
#if NET8
    public int Total(Span<int> a) {
#else
    public int Total(int[] a) {
#endif
        return 1;
    }
}
`,
    expected: ["class Cart 3-6", "method Cart.Total 7-12"],
  },
  "shop.rb": {
    text: `require "set"
# Holds items.
class Cart < Base
  attr_reader :items
  def self.open
  end
  class << self
    def empty?; end
  end
  private def total
    1
  end
end
`,
    expected: ["class Cart 3-4", "method Cart.open 5-6", "method Cart.empty? 8-8", "method Cart.total 10-12"],
  },
  "shop.php": {
    text: `<?php
namespace Shop;
/** Holds items. */
final class Cart
{
    public function total(): int
    {
    }
}
if (!function_exists('cart')) {
    function cart() {}
}
`,
    expected: ["class Cart 4-5", "method Cart.total 6-8", "function cart 11-11"],
  },
  "shop": {
    text: `#!/usr/bin/env bash
set -e
# Holds items.
Cart() {
  echo "}"
}
function total { :; }
Cart
`,
    expected: ["function Cart 4-6", "function total 7-7"],
  },
  "Shop.kt": {
    text: `package shop
/** Holds items. */
@Entity(
  name = "cart",
)
data class Cart<T : Any>(
  val limit: Int,
) : Base() {
  val size: Int
    get() = 1
  @Test
  fun \`adds an item\`() {
    println("\${limit.let { "}" }}")
  }
  companion object {
    fun open() = Cart(1)
  }
}
private suspend fun <T> List<T>.total(): Int =
  map { 1 }
    .sum()
typealias Id = String
const val RATE = 3
`,
    expected: [
      "class Cart 3-10",
      "method Cart.adds an item 11-14",
      "method Cart.open 16-16",
      "function total 19-21",
      "type Id 22-22",
      "variable RATE 23-23",
    ],
  },
  "Shop.scala": {
    text: `package shop
/** Holds items. */
final case class Cart[T](items: List[T])
    extends Base {
  @tailrec
  private[shop] def total(tax: Int): Int = {
    """
def no"""
  }
  def +(item: T) = copy()
}
object Tax:
  def rate: Int =
    3
  end rate
`,
    expected: [
      "class Cart 3-4",
      "method Cart.total 5-9",
      "method Cart.+ 10-10",
      "class Tax 12-12",
      "method Tax.rate 13-15",
    ],
  },
  "shop.ex": {
    text: `# Holds items.
defmodule Cart do
  @limit 3
  @doc """
  def no do
  """
  @spec total(t) :: integer
  def total(cart) do
    ~r/[(]/
  rescue
    _ -> ?)
  end
  defp empty?([]),
    do: true
  test "adds" do
  end
end
`,
    expected: ["class Cart 2-2", "method Cart.total 4-12", "method Cart.empty? 13-14", "method test(adds) 15-16"],
  },
  "shop.lua": {
    text: `local json = require "json"
-- Holds items.
local Cart = {
  open = function()
  end,
}
function Cart:total(tax)
  return [[
function no()
]]
end
local function rate() return 3 end
Cart.clear = function(self)
end
`,
    expected: [
      "variable Cart 3-3",
      "method Cart.open 4-5",
      "method Cart.total 7-11",
      "function rate 12-12",
      "method Cart.clear 13-14",
    ],
  },
  "shop.tf": {
    text: `# Holds items.
Cart {
}
resource "aws_s3_bucket" "logs" {
  policy = <<EOT
}
EOT
}
variable "region" {}
module "network" {
  name = "\${lookup(var.names, "}")}"
}
`,
    expected: ["type Cart 2-3", "type aws_s3_bucket.logs 4-8", "type var.region 9-9", "type module.network 10-12"],
  },
  "shop.sql": {
    text: `-- Holds items.
CREATE TABLE IF NOT EXISTS "Cart" (
  id int
);
create or replace function total() returns int as $$
begin return 1; end;
$$ language plpgsql;
`,
    expected: ["type Cart 2-4", "function total 5-7"],
  },
  "Shop.vue": {
    text: `<template>
  <p>It's function no() {</p>
</template>
<script lang="ts" generic="T extends Map<A, B>">
// Holds items.
class Cart {}
export default {
  methods: {
    async total() {
    },
  },
};
</script>
`,
    expected: [
      "class Cart 6-6",
      "variable default 7-7",
      "variable default.methods 8-8",
      "method default.methods.total 9-10",
    ],
  },
  "Shop.swift": {
    text: `import Foundation
final class Cart: Base {
    let limit = 3
    @discardableResult
    func total(
        tax: Int
    ) -> Int {
#if DEBUG
        log()
#endif
    }
    func clear() { items = [] }
}
`,
    expected: ["block final class Cart: Base 2-3", "block func total 4-11", "block func clear() { items = [] } 12-12"],
  },
  "SHOP.MD": {
    text: `---
title: Shop
---
# Cart #
\`\`\`sh
# not a heading
\`\`\`

Totals
------
Text.
`,
    expected: ["section (top level) 1-3", "section Cart 4-7", "section Totals 9-11"],
  },
};
