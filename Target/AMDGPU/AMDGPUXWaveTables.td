//===- AMDGPUXWaveTables.td - Wave formats for C++ ------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Turns the records of AMDGPUXWaveFormats.td into enums and a table.
//
//===----------------------------------------------------------------------===//

include "llvm/IR/XWaveOperations.td"
include "llvm/TableGen/SearchableTable.td"
include "AMDGPUXWaveFormats.td"

class XWaveFormatInfo<XWaveFormat format> {
  bits<8> Id = format.Id;
  string Scalar = "MVT::" # format.Scalar;
  bits<8> ItemWords = format.ItemWords;
}

foreach format = !instances<XWaveFormat>() in
  def : XWaveFormatInfo<format>;

let NameField = "Name", ValueField = "Id" in {
  def Format : GenericEnum { let FilterClass = "XWaveFormat"; }
  def Action : GenericEnum { let FilterClass = "XWaveAction"; }
}

def XWaveFormats : GenericTable {
  let FilterClass = "XWaveFormatInfo";
  let Fields = ["Id", "Scalar", "ItemWords"];
  let PrimaryKey = ["Id"];
  let PrimaryKeyName = "getXWaveFormatInfo";
  string TypeOf_Scalar = "code";
}
