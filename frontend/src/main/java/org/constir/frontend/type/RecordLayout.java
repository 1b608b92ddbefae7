package org.constir.frontend.type;

import java.util.List;

/**
 * Where an ABI puts the parts of a record.
 *
 * @param sizeAsBase the bytes that a derived class must leave alone
 * @param requiredAlignment the alignment from attributes, which Microsoft's packing cannot lower
 */
record RecordLayout(
    List<CRecord.Base> bases,
    List<CField> fields,
    long size,
    int alignment,
    long sizeAsBase,
    int requiredAlignment) {}
